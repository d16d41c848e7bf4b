import type { CallDescription } from "@windlass/protocol";
import { describeScript } from "@windlass/sdk/internal";
import { agentLabel, agentSubject } from "../../display/agents.ts";
import { type CallItem, type CommandUpdate, hasFailed, wasDeclined } from "../../display/items.ts";
import { verbsOf } from "../../display/verbs.ts";
import type { Style } from "../../text/color.ts";
import { formatDuration } from "../../text/format.ts";
import { shortLine } from "../../text/safe-text.ts";
import { diffBlock } from "./diff.ts";
import { planSteps } from "./messages.ts";
import { OutputTail } from "./output-tail.ts";
import { type Block, gap, hang, head, prose, row, stack } from "./rows.ts";

const DIFF_LINES = 60;
const SUBJECT_ROWS = 4;
const LOOKS = ["read", "list", "search"];

/** How a call is described if it only looks at files, by a tool or by a shell command. */
function asLook(description: CallDescription): CallDescription | undefined {
  if (description.kind === "command") return describeScript(description.subject);
  return LOOKS.includes(description.kind) ? description : undefined;
}

/** One tool call, from its start to its result. A call that a script made is drawn inside the script's cell. */
export class ToolCell {
  readonly #style: Style;
  readonly #call: CallItem;
  readonly #look: CallDescription | undefined;
  #output = new OutputTail();
  #titlePrinted = false;

  constructor(style: Style, call: CallItem) {
    this.#style = style;
    this.#call = call;
    this.#look = asLook(call.description);
  }

  /** Whether the call is drawn as one line. A read or a search is, unless it failed or needed approval. */
  get isCollapsed(): boolean {
    const { approval, command, result } = this.#call;
    const isUnfinished = result && command && command.exitCode === undefined;
    return !!this.#look && !approval && !isUnfinished && (!hasFailed(this.#call) || this.#foundNothing);
  }

  /** The call with all of its subject, output and diff. It is undefined when the cell leaves nothing out. */
  expanded(): Block | undefined {
    const style = this.#style;
    const { description, command, patch, result } = this.#call;
    const output = (command?.output ?? result?.text ?? "").trimEnd();
    const isLong = (text: string, lines: number): boolean => text.split("\n", lines + 1).length > lines;
    const hidesOutput = this.isCollapsed ? output !== "" : this.#output.isCut;
    if (!hidesOutput && !isLong(patch?.diff ?? "", DIFF_LINES) && !isLong(description.subject, SUBJECT_ROWS)) {
      return undefined;
    }
    const title = hang(`${style.cyan("▾")} `, prose(command?.script ?? description.subject, style.bold));
    const body = this.#applied ? diffBlock(style, patch?.diff ?? "") : prose(output.replace(/\r(?!\n)/g, "\n"));
    return stack(gap, title, hang("  ", body));
  }

  /** Takes in the output of the call's command. A call that polls shows only what is new. */
  addOutput({ change, command, text }: CommandUpdate): void {
    if (change === "ended" && !this.#polls && !this.#declined) {
      // Streamed output stops at a limit, so the real last lines come from the completed command.
      this.#output = new OutputTail();
      this.#output.append(command.output);
    } else this.#output.append(text);
  }

  /** Ends the call. Its result is shown unless a command, a patch or a plan has told the outcome. */
  complete(): void {
    const { command, patch, plan, result } = this.#call;
    if (!result || this.#declined || !this.#output.isEmpty) return;
    if (result.isError || !(command ?? patch ?? plan)) this.#output.append(result.text);
  }

  /** Removes the title from the cell and gives it, to be printed above the nested calls. Later calls give undefined. */
  takeTitle(): Block | undefined {
    if (this.#titlePrinted) return undefined;
    this.#titlePrinted = true;
    return this.#placed(this.#title());
  }

  /** The cell as it is now. A collapsed one has no gap above it when it follows another. */
  render(afterCollapsed: boolean): Block {
    return this.#look && this.isCollapsed ? this.#placed(this.#line(this.#look), !afterCollapsed) : this.#whole;
  }

  #line(look: CallDescription): Block {
    const { bold, dim, green } = this.#style;
    const [, running, done] = verbsOf(look);
    const start = this.#call.result
      ? `${green("•")} ${this.#label}${bold(done)}`
      : `${dim("•")} ${this.#label}${bold(running)}`;
    return row(`${start} ${shortLine(look.subject, 1000)}${this.#foundNothing ? dim(" (no matches)") : ""}`);
  }

  /** Programs that search exit with 1 when nothing matches. */
  get #foundNothing(): boolean {
    const { command } = this.#call;
    return this.#look?.kind === "search" && command?.exitCode === 1 && command.output === "";
  }

  readonly #whole: Block = (width) => {
    const style = this.#style;
    const { plan, patch, progress, approval, result } = this.#call;
    // A request for approval has shown the diff already.
    const limit = approval && !this.#call.review ? 0 : DIFF_LINES;
    const body = stack(
      plan && planSteps(style, plan.steps, plan.explanation),
      this.#applied && diffBlock(style, patch?.diff ?? "", { limit }),
      this.#output.block(style),
      !result && !!progress && row(style.dim(shortLine(progress, 1000))),
      this.#outcome(),
    );
    if (this.#titlePrinted) return this.#placed(hang(style.dim("  └ "), body), false)(width);
    return this.#placed(stack(this.#title(), hang(style.dim("  └ "), body)))(width);
  };

  get #label(): string {
    return this.#call.agent ? this.#style.cyan(agentLabel(this.#call)) : "";
  }

  get #polls(): boolean {
    return this.#call.description.commandId !== undefined;
  }

  get #declined(): boolean {
    return wasDeclined(this.#call);
  }

  get #applied(): boolean {
    return this.#call.patch !== undefined && this.#call.result !== undefined && !hasFailed(this.#call);
  }

  #placed(block: Block, spaced = true): Block {
    const rail = this.#style.dim("  │ ");
    return this.#call.parent && !this.#call.agent ? hang(rail, block, rail) : stack(spaced && gap, block);
  }

  #subject(): string {
    const { description, command } = this.#call;
    if (this.#applied) return "";
    if (description.kind === "agent") return agentSubject(this.#call);
    if (!this.#polls) return description.subject;
    const target = command?.script ?? "a command";
    return description.kind === "input" ? `${JSON.stringify(description.subject)} into ${target}` : target;
  }

  #title(): Block {
    const style = this.#style;
    const { description, patch, result } = this.#call;
    const [plain, running, done] = verbsOf(patch ? { kind: "edit", subject: "" } : description);
    const failed = hasFailed(this.#call);
    const ended = failed && description.kind === "edit" ? `Could not ${plain}` : done;
    const verb = this.#declined ? "Declined" : result ? ended : running;
    const bullet = failed ? style.red("✗") : result ? style.green("•") : style.dim("•");
    return hang(`${bullet} ${this.#label}${style.bold(verb)} `, head(prose(this.#subject()), SUBJECT_ROWS, style.dim));
  }

  #outcome(): Block | undefined {
    const { red, dim } = this.#style;
    const { command, result } = this.#call;
    if (this.#declined || !result || !command) return undefined;
    const { exitCode } = command;
    if (exitCode === undefined) return result.isError ? undefined : row(dim("still running"));
    const time = result.durationMs >= 1000 ? ` after ${formatDuration(result.durationMs)}` : "";
    if (exitCode === 0) return time ? row(dim(`done${time}`)) : undefined;
    return row(red(exitCode === null || exitCode < 0 ? "did not run" : `exit ${exitCode}${time}`));
  }
}
