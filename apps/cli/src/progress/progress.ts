import { relative } from "node:path";
import { type FileChange, type PlanStep, type TurnEvent, textOf } from "@windlass/protocol";
import type { ReasoningKinds } from "../exec/report.ts";
import { formatCount, plural } from "../interactive/view/format.ts";
import type { Output } from "../io/output.ts";
import { describeWarning, NOT_APPROVED, retryNotice } from "../text/notices.ts";
import { safeLine } from "../text/safe-text.ts";
import { createCommandView } from "./commands.ts";
import { createTranscript, type Look } from "./transcript.ts";

/** Tools that show themselves through events of their own. */
const SELF_REPORTING = new Set(["exec_command", "write_stdin", "apply_patch", "update_plan"]);
const VERBS: Record<FileChange["kind"], string> = { add: "add", delete: "delete", update: "edit" };
const TICKS: Record<PlanStep["status"], string> = { pending: "[ ]", in_progress: "[>]", completed: "[x]" };
const MAX_LINES = { prompt: 20, diff: 200, tool: 12 };
const MAX_LINE_LENGTH = 1000;

/** A turn as a person reads it. */
export interface Progress {
  prompt(text: string): void;
  event(event: TurnEvent): void;
  /** Ends the last line, and leaves a blank one. */
  end(): void;
}

/** Shows a turn as it goes, without moving the cursor, so that it reads the same in a terminal and in a log. */
export function createProgress(output: Output, options: { cwd: string; reasoning: ReasoningKinds }): Progress {
  const { style } = output;
  const transcript = createTranscript(output);
  const showCommand = createCommandView(transcript, style);
  const message = { mark: style.magenta("• "), margin: "  " };
  const thought = { mark: style.dim("∴ "), margin: "  ", paint: (line: string) => style.dim(style.italic(line)) };
  const detail = { margin: style.dim("  │ ") };
  const paintDiff = (line: string): string =>
    ({ "+": style.green, "-": style.red, "@": style.dim })[line[0] ?? ""]?.(line) ?? line;
  /** What this step's deltas have shown. Some servers send whole items only. */
  let streamed = "";
  let step = -1;
  /** The calls whose events have already told how they went. */
  const explained = new Set<string>();

  function excerpt(text: string, maxLines: number, look: Look): void {
    const lines = text.trimEnd().split("\n");
    const cut = (line: string): string => (line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line);
    transcript.stream(`${lines.slice(0, maxLines).map(cut).join("\n")}\n`, look);
    if (lines.length > maxLines)
      transcript.print(`${style.dim(`  ⋮ (${plural(lines.length - maxLines, "more line")})`)}\n`);
  }

  function block(lines: string): void {
    transcript.enter();
    transcript.print(lines);
  }

  function showWhole(text: string, look: Look): void {
    // Sections are joined with line breaks that no delta holds, so the last line stands for the whole.
    const whole = text.trimEnd();
    if (streamed.includes(whole.slice(whole.lastIndexOf("\n") + 1))) return;
    transcript.enter();
    transcript.stream(text, look);
  }

  function showDelta(key: string, text: string, look: Look): void {
    streamed += text;
    transcript.enter(`${key} after ${step}`);
    transcript.stream(text, look);
  }

  function describeChange({ kind, path, movedTo }: FileChange): string {
    const paths = [path, ...(movedTo ? [movedTo] : [])].map((file) => safeLine(relative(options.cwd, file)));
    return `${style.cyan("±")} ${style.bold(`${VERBS[kind]} ${paths.join(" → ")}`)}\n`;
  }

  function event(event: TurnEvent): void {
    switch (event.type) {
      case "text.delta":
        return showDelta(`text ${event.index}`, event.text, message);
      case "reasoning.delta":
        if (options.reasoning.includes(event.kind)) showDelta(`${event.kind} ${event.index}`, event.text, thought);
        return;
      case "message":
        return showWhole(event.text, message);
      case "reasoning":
        for (const kind of options.reasoning) showWhole(event[kind], thought);
        return;
      case "step.completed":
        streamed = "";
        step = event.step;
        return;
      case "retry": {
        const dropped = streamed && " The partial reply above is dropped.";
        streamed = "";
        return block(describeWarning(retryNotice(event) + dropped, style));
      }
      case "warning":
        return block(describeWarning(event.message, style));
      case "approval.resolved":
        if (event.decision === "deny") transcript.print(describeWarning(NOT_APPROVED, style));
        return;
      case "web_search":
        return block(`${style.cyan("→")} ${style.bold("web search")} ${safeLine(event.query ?? "")}\n`);
      case "command.started":
      case "command.output":
      case "command.completed":
        explained.add(event.callId);
        return showCommand(event);
      case "patch.started":
        block(event.changes.map(describeChange).join(""));
        return excerpt(withoutLoneHeader(event), MAX_LINES.diff, { ...detail, paint: paintDiff });
      case "plan.updated": {
        const steps = event.plan.map(({ step, status }) => `  ${TICKS[status]} ${safeLine(step)}\n`);
        return block(`${style.cyan("≡")} ${style.bold("plan")}\n${steps.join("")}`);
      }
      case "tool.started": {
        if (SELF_REPORTING.has(event.name)) return;
        transcript.enter(`tool ${event.callId}`);
        transcript.print(`${style.cyan("→")} ${style.bold(safeLine(event.name))}\n`);
        const input = typeof event.input === "string" ? event.input : JSON.stringify(event.input ?? {});
        return excerpt(input, MAX_LINES.tool, { margin: "  ", paint: style.dim });
      }
      case "tool.completed": {
        const isShown = explained.delete(event.callId) || (SELF_REPORTING.has(event.name) && !event.isError);
        if (isShown) return;
        if (transcript.enter(`tool ${event.callId}`)) transcript.print(`${style.dim(`← ${safeLine(event.name)}`)}\n`);
        excerpt(textOf(event.content, "\n"), MAX_LINES.tool, detail);
        return transcript.print(`  ${event.isError ? style.red("✗ failed") : style.green("✓ done")}\n`);
      }
      case "compaction.started":
        return block(`${style.dim("Summarising the conversation to make room…")}\n`);
      case "compaction.completed": {
        const [before, after] = [event.tokensBefore, event.context.activeTokens].map(formatCount);
        return transcript.print(`${style.dim(`Compacted from ${before} to ${after} tokens.`)}\n`);
      }
    }
  }

  return {
    prompt(text) {
      transcript.enter();
      excerpt(text, MAX_LINES.prompt, { mark: style.cyan("› "), margin: "  ", paint: style.bold });
    },
    event,
    end: () => void transcript.enter(),
  };
}

/** The diff of a single file needs no header, since the line above it names the file. */
function withoutLoneHeader({ changes, diff }: TurnEvent & { type: "patch.started" }): string {
  return changes.length === 1 ? diff.slice(diff.indexOf("\n@@ ") + 1) : diff;
}
