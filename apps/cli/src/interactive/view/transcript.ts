import type { ErrorInfo } from "@windlass/protocol";
import { reviewNotice } from "../../display/agents.ts";
import type { CallItem, CallUpdate, Update } from "../../display/items.ts";
import type { Style } from "../../text/color.ts";
import { failure, notice, sources, userMessage, warning, webSearch } from "./messages.ts";
import { ResponseView } from "./response-view.ts";
import { type Block, hang, prose } from "./rows.ts";
import { ToolCell } from "./tool-cell.ts";

/** How many finished calls keep their output, which can be a megabyte each. */
const KEPT_CELLS = 50;

/** Turns the updates of one conversation into printed blocks and live rows. */
export class Transcript {
  readonly #style: Style;
  readonly #print: (block: Block) => void;
  readonly #response: ResponseView;
  readonly #cells = new Map<CallItem, ToolCell>();
  readonly #finished: ToolCell[] = [];
  /** The cells that have been expanded since the last one ended. */
  readonly #expanded = new Set<ToolCell>();
  #afterCollapsed = false;
  #retry: Block | undefined;

  constructor(style: Style, print: (block: Block) => void) {
    this.#style = style;
    this.#print = (block) => {
      this.#afterCollapsed = false;
      print(block);
    };
    this.#response = new ResponseView(style, this.#print);
  }

  /** Shows one update. */
  show(update: Update): void {
    const style = this.#style;
    const response = this.#response;
    if (update.type !== "notice") this.#retry = undefined;
    switch (update.type) {
      case "turn.started":
        break;
      case "prompt":
        response.flush();
        this.#print(userMessage(style, update.text, update.images));
        break;
      case "delta":
        response.append(update.voice, update.key, update.text);
        break;
      case "message":
        response.message(update.text);
        this.#print(sources(style, update.citations ?? []));
        break;
      case "reasoning":
        if (update.sections.length > 0) response.reasoning(update.sections.join("\n\n"));
        break;
      case "web_search":
        response.aside(webSearch(style, update));
        break;
      case "retry":
        this.#retry = hang("  ", prose(update.text, style.yellow));
        response.discard();
        break;
      case "response.ended":
        response.flush();
        break;
      case "compaction.started":
        response.discard();
        if (update.reason === "model_change") this.#print(notice(style, update.text));
        break;
      case "notice":
        response.aside((update.level === "warning" ? warning : notice)(style, update.text));
        break;
      case "call":
        this.#showCall(update);
        break;
      case "command":
        this.#cells.get(update.call)?.addOutput(update);
        break;
      case "turn.ended":
        this.#end(update.error);
        break;
      default:
        update satisfies never;
    }
  }

  /** The rows of what is still going on. Streamed text for which `height` has no room is printed. */
  render(width: number, height: number): string[] {
    const cells = [...this.#cells.values()].flatMap((cell, at, all) =>
      cell.render(all[at - 1]?.isCollapsed ?? this.#afterCollapsed)(width),
    );
    return [...this.#response.render(width, height - cells.length), ...cells];
  }

  /** All of the latest call that was shortened. Each further use goes one call back. */
  expand(): Block | undefined {
    for (const cell of [...this.#finished, ...this.#cells.values()].reverse()) {
      const block = this.#expanded.has(cell) ? undefined : cell.expanded();
      if (!block) continue;
      this.#expanded.add(cell);
      this.#afterCollapsed = false;
      return block;
    }
    this.#expanded.clear();
    return undefined;
  }

  /** Why the turn is waiting to try again, while it is. */
  readonly retryNotice: Block = (width) => this.#retry?.(width) ?? [];

  #showCall({ change, call }: CallUpdate): void {
    if (change === "started") {
      const title = call.parent && this.#cells.get(call.parent)?.takeTitle();
      if (title) this.#print(title);
      this.#cells.set(call, new ToolCell(this.#style, call));
    }
    const verdict = change === "approval" && reviewNotice(call);
    if (verdict) this.#response.aside(notice(this.#style, verdict));
    const cell = this.#cells.get(call);
    if (change !== "result" || !cell) return;
    cell.complete();
    this.#cells.delete(call);
    // A subagent's call can end while its parent is writing.
    if (call.agent) this.#response.aside(cell.render(false));
    else this.#print(cell.render(this.#afterCollapsed));
    this.#afterCollapsed = cell.isCollapsed;
    this.#expanded.clear();
    if (this.#finished.push(cell) > KEPT_CELLS) this.#finished.shift();
  }

  #end(error: ErrorInfo | undefined): void {
    this.#response.flush();
    this.#cells.clear();
    if (!error) return;
    this.#print(error.code === "cancelled" ? warning(this.#style, "Interrupted.") : failure(this.#style, error));
  }
}
