import {
  type CodeMode,
  createSecretMask,
  type HistoryItem,
  type ModelInfo,
  type RolloutRecord,
  resolvedContextWindow,
  type SecretMask,
  type TokenStatus,
  type TurnEvent,
} from "@windlass/protocol";
import { createQueue } from "@windlass/protocol/internal";
import type { Conversation } from "../history/conversation.ts";
import type { Journal } from "../rollout/journal.ts";
import { readRecords, replay } from "../rollout/restore.ts";
import { contextWindowTokenStatus } from "../window/token-status.ts";
import type { Prompt } from "./prompt.ts";
import type { SessionOptions, SessionSettings } from "./types.ts";

/** A conversation's identity and past. */
export interface SessionOrigin {
  readonly id: string;
  readonly conversation: Conversation;
  readonly journal: Journal | undefined;
  /** Reported by the first turn. */
  readonly warning?: string;
}

/** Everything that lasts from one turn to the next. */
export class SessionState {
  readonly id: string;
  readonly conversation: Conversation;
  readonly journal: Journal | undefined;
  readonly options: SessionOptions;
  readonly secrets: SecretMask;
  readonly metadata: Readonly<Record<string, string>>;
  readonly warned = new Set<string>();
  readonly listeners = new Set<(event: TurnEvent) => unknown>();
  /** People are asked one request at a time. */
  readonly approvalQueue = createQueue();
  /** The keys of the requests that were allowed for the session. */
  readonly allowed = new Set<string>();
  /** The commands whose output middleware has redacted, which no later event may repeat. */
  readonly redactedCommands = new Set<number>();
  /** For each model, the most tokens that its rate limit lets one request hold. */
  readonly requestLimits = new Map<string, number>();
  /** How many commands of child sessions have been reported. */
  childCommands = 0;
  /** What reading the rollout found wrong with it. */
  storeWarning: string | undefined;
  settings: SessionSettings;
  /** What the latest request in this process was made with. */
  previous: { readonly prompt: Prompt; readonly model: ModelInfo } | undefined;
  /** The latest prompt, kept so that unchanged tools keep their plan. */
  prompt: Prompt | undefined;
  codeMode: CodeMode | undefined;
  #masked = false;

  constructor(options: SessionOptions, origin: SessionOrigin) {
    this.id = origin.id;
    this.conversation = origin.conversation;
    this.journal = origin.journal;
    this.storeWarning = origin.warning;
    this.metadata = { session_id: origin.id };
    this.options = options;
    this.settings = options;
    this.secrets = createSecretMask(options.secrets ?? [], () => {
      this.#masked = true;
    });
  }

  /** Changes the conversation and stores the change. If storing fails, the change stands and is stored later. */
  commit(...records: RolloutRecord[]): Promise<void> | undefined {
    const [first] = records;
    if (first && this.#masked && !this.conversation.masked) records[0] = { ...first, masked: true };
    for (const record of records) this.conversation.apply(record);
    return this.journal?.write(records);
  }

  /** Commits without waiting. A failure is reported by the next commit, which sends these records again. */
  commitSoon(record: RolloutRecord): void {
    this.commit(record)?.catch(() => undefined);
  }

  /** Takes a released conversation back, with the records that others have added since. */
  reopen(): Promise<void> | undefined {
    if (!this.journal?.released) return undefined;
    return this.journal.reopen((stored, from) => {
      const { records, next, warning } = readRecords(this.id, stored, from);
      for (const record of records) this.conversation.apply(record);
      this.storeWarning ??= warning;
      return next;
    });
  }

  /**
   * The whole conversation as the store has it, including what compaction dropped. Undefined when there is no store.
   */
  async readPast(): Promise<{ conversation: Conversation; transcript: HistoryItem[] } | undefined> {
    if (!this.journal) return undefined;
    const transcript: HistoryItem[] = [];
    return { conversation: replay(readRecords(this.id, await this.journal.read()).records, transcript), transcript };
  }

  /** A model whose window is no larger than what its rate limit lets one request hold. */
  withinRequestLimit(model: ModelInfo): ModelInfo {
    const limit = this.requestLimits.get(model.slug) ?? Infinity;
    return limit < (resolvedContextWindow(model) ?? Infinity) ? { ...model, context_window: limit } : model;
  }

  /** How full the window is, or with `activeTokens` how full it would be. */
  tokenStatus(given: ModelInfo = this.settings.model, activeTokens?: number): TokenStatus {
    const model = this.withinRequestLimit(given);
    const counts =
      activeTokens === undefined ? this.conversation.meter.counts(resolvedContextWindow(model)) : { activeTokens };
    return contextWindowTokenStatus(model, counts, this.settings.compaction);
  }
}
