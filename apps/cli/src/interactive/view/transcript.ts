import type { RateLimit, ToolEvent, TurnEvent } from "@windlass/protocol";
import type { ReasoningKinds } from "../../exec/report.ts";
import type { Style } from "../../text/color.ts";
import { formatCount } from "../../text/format.ts";
import { retryNotice } from "../../text/notices.ts";
import { failure, notice, sources, userMessage, warning, webSearch } from "./messages.ts";
import { ResponseView } from "./response-view.ts";
import { type Block, hang, prose } from "./rows.ts";
import { ToolCell } from "./tool-cell.ts";

/** Turns the events of one conversation into printed blocks and live rows. */
export class Transcript {
  /** What the turn is doing, for the spinner. */
  activity = "Working";
  /** The diff of each turn that changed files. */
  readonly diffs: string[] = [];
  rateLimits: readonly RateLimit[] = [];
  readonly #style: Style;
  readonly #print: (block: Block) => void;
  readonly #reasoning: ReasoningKinds;
  readonly #response: ResponseView;
  readonly #cells = new Map<string, ToolCell>();
  /** Commands that are still running, which later calls may poll. */
  readonly #commands = new Map<number, string>();
  #retry: Block | undefined;

  constructor(style: Style, print: (block: Block) => void, reasoning: ReasoningKinds) {
    this.#style = style;
    this.#print = print;
    this.#reasoning = reasoning;
    this.#response = new ResponseView(style, print);
  }

  /** Shows one event. */
  handle(event: TurnEvent): void {
    const style = this.#style;
    switch (event.type) {
      case "turn.started":
        this.#now("Working");
        break;
      case "text.delta":
        this.#now("Writing");
        this.#response.append("answer", `text ${event.index}`, event.text);
        break;
      case "reasoning.delta":
        this.#now("Thinking");
        if (this.#reasoning.includes(event.kind))
          this.#response.append("reasoning", `${event.kind} ${event.index}`, event.text);
        break;
      case "tool.input.delta":
        this.#now("Preparing a tool call");
        break;
      case "retry":
        this.#response.discard();
        this.#now("Retrying", hang("  ", prose(retryNotice(event), style.yellow)));
        break;
      case "rate_limits":
        this.rateLimits = event.limits;
        break;
      case "warning":
        this.#response.aside(warning(style, event.message));
        break;
      case "message":
        this.#response.message(event.text);
        this.#print(sources(style, event.citations ?? []));
        break;
      case "reasoning":
        this.#response.reasoning(this.#reasoning.map((kind) => event[kind]).join("\n\n"));
        break;
      case "web_search":
        this.#response.aside(webSearch(style, event));
        break;
      case "step.completed":
        this.#now("Working");
        this.#response.flush();
        break;
      case "turn.steered":
        this.#response.flush();
        this.#print(userMessage(style, event.text));
        break;
      case "compaction.started":
        this.#now("Compacting the conversation");
        this.#response.discard();
        break;
      case "compaction.completed": {
        const [before, after] = [event.tokensBefore, event.context.activeTokens].map(formatCount);
        this.#now("Working");
        this.#print(notice(style, `Compacted the conversation from ${before} to ${after} tokens.`));
        break;
      }
      case "turn.diff":
        this.diffs.push(event.diff);
        break;
      case "turn.completed":
      case "turn.failed":
        this.#end(event);
        break;
      default:
        this.#handleCall(event);
    }
  }

  /** The rows of what is still going on. Streamed text for which `height` has no room is printed. */
  render(width: number, height: number): string[] {
    const cells = [...this.#cells.values()].flatMap((cell) => cell.render(width));
    return [...this.#response.render(width, height - cells.length), ...cells];
  }

  /** Why the turn is waiting to try again, while it is. */
  readonly retryNotice: Block = (width) => this.#retry?.(width) ?? [];

  #now(activity: string, retry?: Block): void {
    this.activity = activity;
    this.#retry = retry;
  }

  #handleCall(event: Extract<TurnEvent, { callId: string }>): void {
    if (event.type === "tool.started") {
      const title = event.parentCallId === undefined ? undefined : this.#cells.get(event.parentCallId)?.takeTitle();
      if (title) this.#print(title);
      this.#cells.set(event.callId, new ToolCell(this.#style, event, this.#commands));
      return;
    }
    const cell = this.#cells.get(event.callId);
    if (!cell) return;
    if (event.type === "approval.requested") cell.reviewed = true;
    else if (event.type === "approval.resolved") cell.declined = event.decision === "deny";
    else if (event.type === "tool.completed") {
      cell.complete(event);
      this.#cells.delete(event.callId);
      this.#print(cell.render);
    } else this.#update(cell, event);
  }

  #update(cell: ToolCell, event: ToolEvent): void {
    if (event.type === "command.started") this.#commands.set(event.commandId, event.command);
    if (event.type === "command.completed") this.#commands.delete(event.commandId);
    cell.update(event);
  }

  #end(event: Extract<TurnEvent, { type: "turn.completed" | "turn.failed" }>): void {
    this.#now("Working");
    this.#response.flush();
    if (event.type === "turn.completed") return;
    const cancelled = event.error.code === "cancelled";
    this.#print(cancelled ? warning(this.#style, "Interrupted.") : failure(this.#style, event.error));
  }
}
