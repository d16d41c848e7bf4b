import { type PlanStep, type ToolEvent, type TurnEvent, textOf } from "@windlass/protocol";
import type { Style } from "../../text/color.ts";
import { formatDuration } from "../../text/format.ts";
import { shortLine } from "../../text/safe-text.ts";
import { diffBlock } from "./diff.ts";
import { planSteps } from "./messages.ts";
import { OutputTail } from "./output-tail.ts";
import { type Block, gap, hang, head, prose, row, stack } from "./rows.ts";

type Call = Pick<Extract<TurnEvent, { type: "tool.started" }>, "name" | "input" | "mcp" | "parentCallId">;
type Result = Pick<Extract<TurnEvent, { type: "tool.completed" }>, "content" | "isError" | "durationMs">;

const DIFF_LINES = 60;
const SUBJECT_ROWS = 4;
const SCRIPT_HEADER = /^Script completed\nWall time .*\nOutput:\n*/;
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm;

function fieldOf(input: unknown, key: string): unknown {
  return typeof input === "object" && input ? Reflect.get(input, key) : undefined;
}

/** The verbs of a running and a finished call, and what they apply to. */
function describe({ name, input, mcp }: Call): readonly [running: string, done: string, subject: string] {
  const text = (key: string): string => String(typeof input === "string" ? input : (fieldOf(input, key) ?? ""));
  switch (mcp ? undefined : name) {
    case "exec_command":
      return ["Running", "Ran", text("cmd")];
    case "write_stdin":
      return text("chars")
        ? ["Typing", "Typed", `${JSON.stringify(text("chars"))} into`]
        : ["Waiting for", "Waited for", ""];
    case "apply_patch":
      return ["Editing", "Edited", Array.from(text("input").matchAll(PATCHED_FILE), (match) => match[1]).join(", ")];
    case "update_plan":
      return ["Planning", "Updated the plan", ""];
    case "view_image":
      return ["Viewing", "Viewed", text("path")];
    case "exec":
      return ["Script", "Script", text("input").trim()];
    default: {
      const args = typeof input === "string" ? input : JSON.stringify(input ?? {});
      return ["Calling", "Called", `${mcp ? `${mcp.server}.${mcp.tool}` : name} ${args === "{}" ? "" : args}`];
    }
  }
}

/** One tool call, from its start to its result. A call that a script made is drawn inside the script's cell. */
export class ToolCell {
  /** Whether the user has seen the call's diff in a request for approval. */
  reviewed = false;
  declined = false;
  readonly #style: Style;
  readonly #call: Call;
  readonly #verbs: ReturnType<typeof describe>;
  /** The command that the call runs or polls. */
  #command: string | undefined;
  #output = new OutputTail();
  #exitCode: number | null | undefined;
  #diff: string | undefined;
  #plan: { readonly plan: readonly PlanStep[]; readonly explanation?: string } | undefined;
  #progress = "";
  #result: Result | undefined;
  #titlePrinted = false;

  /** `running` holds the commands that a call may poll, by id. */
  constructor(style: Style, call: Call, running?: ReadonlyMap<number, string>) {
    this.#style = style;
    this.#call = call;
    this.#verbs = describe(call);
    if (this.#polls) this.#command = running?.get(Number(fieldOf(call.input, "session_id")));
  }

  /** Takes in what the tool reports. */
  update(event: ToolEvent): void {
    if (event.type === "tool.progress") this.#progress = event.text;
    else if (event.type === "command.started") this.#command = event.command;
    else if (event.type === "command.output") this.#output.append(event.text);
    else if (event.type === "patch.started") this.#diff = event.diff;
    else if (event.type === "plan.updated") this.#plan = event;
    else if (event.type === "command.completed") {
      this.#exitCode = event.exitCode;
      if (this.#polls || this.declined) return;
      // Live output stops at a limit, while this has the real end.
      this.#output = new OutputTail();
      this.#output.append(event.output);
    }
  }

  /** Ends the call. Its result is shown where no event has told the outcome better. */
  complete(result: Result): void {
    this.#result = result;
    this.#progress = "";
    const told = this.#command !== undefined || this.#diff !== undefined || this.#plan !== undefined;
    if (!this.declined && this.#output.isEmpty && (result.isError || !told)) {
      this.#output.append(textOf(result.content, "\n").replace(SCRIPT_HEADER, ""));
    }
  }

  /** Takes the title out of the cell, to go above the calls that it makes. Undefined when it is out already. */
  takeTitle(): Block | undefined {
    if (this.#titlePrinted) return undefined;
    this.#titlePrinted = true;
    return this.#placed(this.#title());
  }

  /** The cell as it is now. */
  readonly render: Block = (width) => {
    const style = this.#style;
    const limit = this.reviewed ? 0 : DIFF_LINES;
    const body = stack(
      this.#plan && planSteps(style, this.#plan.plan, this.#plan.explanation),
      this.#applied && diffBlock(style, this.#diff ?? "", { limit }),
      this.#output.block(style),
      this.#progress !== "" && row(style.dim(shortLine(this.#progress, 1000))),
      this.#outcome(),
    );
    if (this.#titlePrinted) return this.#placed(hang(style.dim("  └ "), body), false)(width);
    return this.#placed(stack(this.#title(), hang(style.dim("  └ "), body)))(width);
  };

  get #polls(): boolean {
    return this.#call.name === "write_stdin";
  }

  get #failed(): boolean {
    return this.declined || this.#result?.isError === true || (this.#exitCode !== undefined && this.#exitCode !== 0);
  }

  get #applied(): boolean {
    return this.#diff !== undefined && this.#result !== undefined && !this.#failed;
  }

  #placed(block: Block, spaced = true): Block {
    const rail = this.#style.dim("  │ ");
    return this.#call.parentCallId === undefined ? stack(spaced && gap, block) : hang(rail, block, rail);
  }

  #title(): Block {
    const style = this.#style;
    const [running, done, given] = this.#verbs;
    const polled = this.#polls ? ` ${this.#command ?? "a command"}` : "";
    const subject = this.#applied ? "" : (given + polled).trim();
    const editFailed = this.#failed && this.#call.name === "apply_patch";
    const verb = this.declined ? "Declined" : !this.#result ? running : editFailed ? "Could not edit" : done;
    const bullet = this.#failed ? style.red("✗") : this.#result ? style.green("•") : style.dim("•");
    return hang(`${bullet} ${style.bold(verb)} `, head(prose(subject), SUBJECT_ROWS, style.dim));
  }

  #outcome(): Block | undefined {
    const { red, dim } = this.#style;
    if (this.declined || !this.#result || this.#command === undefined) return undefined;
    if (this.#exitCode === undefined) return this.#result.isError ? undefined : row(dim("still running"));
    const { durationMs } = this.#result;
    const time = durationMs >= 1000 ? ` after ${formatDuration(durationMs)}` : "";
    if (this.#exitCode === 0) return time ? row(dim(`done${time}`)) : undefined;
    return row(red(this.#exitCode === null || this.#exitCode < 0 ? "did not run" : `exit ${this.#exitCode}${time}`));
  }
}
