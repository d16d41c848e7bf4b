import type { OutputItem, RolloutRecord, ToolCall, ToolResult } from "@windlass/protocol";
import { failedResult, NOT_STARTED, UNKNOWN_OUTCOME } from "./messages.ts";

/** Where one call of a response stands. */
export interface CallState {
  readonly item: ToolCall;
  /** Why it cannot run. */
  readonly problem: string | undefined;
  /** `paused` means that it asked for approval before it had done anything, so it can start again. */
  status: "new" | "running" | "paused";
  result?: ToolResult;
}

/** The calls of the latest response. They finish in any order, and their results enter history in call order. */
export class OpenStep {
  readonly calls = new Map<string, CallState>();
  /** The calls whose results are not in history yet, the last call first. */
  #waiting: CallState[] = [];

  open(items: readonly OutputItem[], problems: Extract<RolloutRecord, { type: "response" }>["problems"]): void {
    const problemOf = problems && new Map(problems.map(({ callId, problem }) => [callId, problem]));
    this.calls.clear();
    for (const item of items) {
      if (item.type !== "tool_call") continue;
      this.calls.set(item.callId, { item, problem: problemOf?.get(item.callId), status: "new" });
    }
    this.#waiting = [...this.calls.values()].reverse();
  }

  /** The calls that have no result. */
  get unfinished(): CallState[] {
    return this.#waiting.filter((call) => !call.result).reverse();
  }

  mark(callId: string | undefined, status: CallState["status"]): void {
    const call = callId === undefined ? undefined : this.calls.get(callId);
    if (call) call.status = status;
  }

  /** Takes a result, and gives those that can now enter history. One that answers no call is dropped. */
  finish(result: ToolResult): ToolResult[] {
    const call = this.calls.get(result.callId);
    if (call) call.result ??= result;
    const ready: ToolResult[] = [];
    for (let next = this.#waiting.at(-1)?.result; next; next = this.#waiting.at(-1)?.result) {
      ready.push(next);
      this.#waiting.pop();
    }
    return ready;
  }

  /** The results that history would gain if the turn ended now. */
  remainingResults(): ToolResult[] {
    return this.#waiting
      .map(({ item, problem, status, result }) => {
        return result ?? failedResult(item, status === "running" ? UNKNOWN_OUTCOME : (problem ?? NOT_STARTED));
      })
      .reverse();
  }

  /** Ends the step, and gives the remaining results. */
  close(): ToolResult[] {
    const results = this.#waiting.length > 0 ? this.remainingResults() : [];
    this.calls.clear();
    this.#waiting = [];
    return results;
  }
}
