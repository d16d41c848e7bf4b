import { relative } from "node:path";
import { type FileChange, type PlanStep, type TurnEvent, textOf } from "@windlass/protocol";
import type { Style } from "../text/color.ts";
import { safeLine } from "../text/safe-text.ts";
import type { Transcript } from "./transcript.ts";

/** Tools that show themselves through events of their own. */
const SELF_REPORTING = new Set(["exec_command", "write_stdin", "apply_patch", "update_plan"]);
const VERBS: Record<FileChange["kind"], string> = { add: "add", delete: "delete", update: "edit" };
const TICKS: Record<PlanStep["status"], string> = { pending: "[ ]", in_progress: "[>]", completed: "[x]" };
const DIFF_LINES = 200;
const TOOL_LINES = 12;

/** Shows patches, the plan, searches, and any other tool's input and result. */
export function createToolView(transcript: Transcript, style: Style, cwd: string): (event: TurnEvent) => void {
  const margin = style.dim("  │ ");
  const diffPaints: Record<string, (line: string) => string> = { "+": style.green, "-": style.red, "@": style.dim };
  const heading = (mark: string, title: string): string => `${style.cyan(mark)} ${style.bold(safeLine(title))}\n`;
  /** The calls whose commands have told how they went. */
  const reported = new Set<string>();

  function showPatch(changes: readonly FileChange[], diff: string): void {
    const name = (path: string): string => (path.startsWith(`${cwd}/`) ? relative(cwd, path) : path);
    const titles = changes.map(({ kind, path, movedTo }) =>
      heading("±", `${VERBS[kind]} ${name(path)}${movedTo ? ` → ${name(movedTo)}` : ""}`),
    );
    transcript.block(titles.join(""));
    // The diff of a single file needs no header, since the line above names the file.
    const shown = changes.length === 1 ? diff.slice(diff.indexOf("\n@@ ") + 1) : diff;
    transcript.excerpt(shown, DIFF_LINES, { margin, paint: (line) => diffPaints[line.charAt(0)]?.(line) ?? line });
  }

  function showResult({ callId, name, content, isError }: TurnEvent & { type: "tool.completed" }): void {
    if (reported.delete(callId) || (SELF_REPORTING.has(name) && !isError)) return;
    if (transcript.enter(`tool ${callId}`)) transcript.print(heading("←", name));
    transcript.excerpt(textOf(content, "\n"), TOOL_LINES, { margin });
    transcript.print(`  ${isError ? style.red("✗ failed") : style.green("✓ done")}\n`);
  }

  return (event) => {
    switch (event.type) {
      case "command.completed":
        reported.add(event.callId);
        break;
      case "patch.started":
        showPatch(event.changes, event.diff);
        break;
      case "plan.updated": {
        const steps = event.plan.map(({ step, status }) => `  ${TICKS[status]} ${safeLine(step)}\n`);
        transcript.block(heading("≡", "plan") + steps.join(""));
        break;
      }
      case "web_search":
        transcript.block(heading("→", `web search: ${event.query ?? ""}`));
        break;
      case "tool.started": {
        if (SELF_REPORTING.has(event.name)) break;
        const input = typeof event.input === "string" ? event.input : JSON.stringify(event.input ?? {});
        transcript.enter(`tool ${event.callId}`);
        transcript.print(heading("→", event.name));
        transcript.excerpt(input, TOOL_LINES, { margin: "  ", paint: style.dim });
        break;
      }
      case "tool.completed":
        showResult(event);
    }
  };
}
