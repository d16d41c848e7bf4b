import { addUsage, type HistoryItem, type ModelInfo, NO_USAGE, type TokenStatus, type Usage } from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import type { SessionState } from "../session/session-state.ts";
import type { SessionSettings } from "../session/types.ts";
import type { Dispatcher } from "../tools/dispatcher.ts";
import { EventChannel } from "./event-channel.ts";

/** Everything that lasts for one turn. */
export class TurnScope {
  readonly state: SessionState;
  /** As they were when the turn started. */
  readonly settings: SessionSettings;
  readonly signal: AbortSignal;
  readonly events = new EventChannel();
  /** The live request: what this turn was asked, which compaction keeps word for word. */
  readonly live = new Set<HistoryItem>();
  /** Messages that wait for the next step. Undefined once the turn takes no more. */
  steering: string[] | undefined = [];
  /** With the limits that refusals have taught. */
  model: ModelInfo;
  usage: Usage = NO_USAGE;
  /** Tokens used, with an estimate for responses that came without a count. */
  spentTokens = 0;
  steps = 0;
  /** Set when compaction could not get under the limit: the size below which another try is pointless. */
  compactAgainAt = 0;
  dispatcher: Dispatcher | undefined;
  #stopWaiting: ((error: Error) => void) | undefined;

  constructor(state: SessionState, signal: AbortSignal) {
    this.state = state;
    this.settings = state.settings;
    this.model = state.settings.model;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#stopWaiting?.(abortError(signal)));
  }

  /** Waits for the one thing that the loop is doing, but only until the turn is stopped. It needs no new listener. */
  unlessStopped<T>(start: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#stopWaiting = reject;
      if (this.signal.aborted) reject(abortError(this.signal));
      else start().then(resolve, reject);
    });
  }

  /** Reports a warning, once for each session. */
  warn(message: string): void {
    if (this.state.warned.has(message)) return;
    this.state.warned.add(message);
    this.events.push({ type: "warning", message: this.state.secrets.text(message) });
  }

  /** Adds items to history, with the usage of the response that made them. Usage alone records a discarded response. */
  append(items: readonly HistoryItem[], usage?: Usage): Promise<void> | undefined {
    if (usage) {
      this.usage = addUsage(this.usage, usage);
      this.spentTokens += usage.totalTokens;
    } else if (items.length === 0) return undefined;
    return this.state.commit({ type: "items", items, ...(usage && { usage }) });
  }

  tokenStatus(): TokenStatus {
    return this.state.tokenStatus(this.model);
  }

  /** Lowers the model's limits for the rest of the session. */
  learn(limits: Partial<ModelInfo>): void {
    const known = this.model;
    this.model = { ...known, ...limits };
    if (this.state.settings.model === known) this.state.settings = { ...this.state.settings, model: this.model };
  }
}
