import { relative } from "node:path";
import type { FileChange, PlanStep } from "@windlass/protocol";
import { agentLabel, agentSubject, reviewNotice } from "../display/agents.ts";
import type { CallItem, CallUpdate } from "../display/items.ts";
import { verbsOf } from "../display/verbs.ts";
import type { Style } from "../text/color.ts";
import { describeDenial } from "../text/notices.ts";
import { safeLine, shortLine } from "../text/safe-text.ts";
import type { Log } from "./log.ts";

const CHANGES: Record<FileChange["kind"], string> = { add: "add", delete: "delete", update: "edit" };
const TICKS: Record<PlanStep["status"], string> = { pending: "[ ]", in_progress: "[>]", completed: "[x]" };
const DIFF_LINES = 200;
const CALL_LINES = 12;
const TITLE_LENGTH = 60;

/** Whether a command, a patch or a plan will show what the call does. */
function showsItself({ description: { kind, commandId } }: CallItem): boolean {
  return kind === "command" || kind === "edit" || kind === "plan" || commandId !== undefined;
}

/** Shows patches, the plan, approvals, and any other call's subject and result. */
export function createCallView(log: Log, style: Style, cwd: string): (update: CallUpdate) => void {
  const margin = style.dim("  │ ");
  const diffPaints: Record<string, (line: string) => string> = { "+": style.green, "-": style.red, "@": style.dim };
  const heading = (mark: string, title: string): string => `${style.cyan(mark)} ${style.bold(safeLine(title))}\n`;

  function showPatch(label: string, changes: readonly FileChange[], diff: string): void {
    const name = (path: string): string => (path.startsWith(`${cwd}/`) ? relative(cwd, path) : path);
    const titles = changes.map(({ kind, path, movedTo }) =>
      heading("±", `${label}${CHANGES[kind]} ${name(path)}${movedTo ? ` → ${name(movedTo)}` : ""}`),
    );
    log.block(titles.join(""));
    // The diff of a single file needs no header, since the line above names the file.
    const shown = changes.length === 1 ? diff.slice(diff.indexOf("\n@@ ") + 1) : diff;
    log.excerpt(shown, DIFF_LINES, { margin, paint: (line) => diffPaints[line.charAt(0)]?.(line) ?? line });
  }

  function showResult(call: CallItem, { text, isError }: NonNullable<CallItem["result"]>): void {
    const { id, description, command } = call;
    if (command?.exitCode !== undefined || (showsItself(call) && !isError)) return;
    const title = `${verbsOf(description)[0]} ${shortLine(agentSubject(call), TITLE_LENGTH)}`;
    if (log.enter(`call ${id}`)) log.print(heading("←", title));
    log.excerpt(text, CALL_LINES, { margin });
    log.print(`  ${isError ? style.red("✗ failed") : style.green("✓ done")}\n`);
  }

  return ({ change, call }) => {
    const { description, patch, plan, approval, result } = call;
    if (change === "started" && !showsItself(call)) {
      const mark = `${style.cyan("→")} ${agentLabel(call)}${style.bold(verbsOf(description)[0])} `;
      log.enter(`call ${call.id}`);
      log.excerpt(description.subject || "…", CALL_LINES, { mark, margin: "  " });
    } else if (change === "patch" && patch && patch.applied === undefined) {
      showPatch(agentLabel(call), patch.changes, patch.diff);
    } else if (change === "plan" && plan) {
      const steps = plan.steps.map(({ step, status }) => `  ${TICKS[status]} ${safeLine(step)}\n`);
      log.block(heading("≡", "plan") + steps.join(""));
    } else if (change === "approval" && call.review) {
      log.block(`${style.dim(safeLine(reviewNotice(call) ?? ""))}\n`);
    } else if (change === "approval" && approval !== "asked") {
      log.print(approval === "denied" ? describeDenial(call.approvalReason, style) : `${style.dim("  (approved)")}\n`);
    } else if (change === "result" && result) {
      showResult(call, result);
    }
  };
}
