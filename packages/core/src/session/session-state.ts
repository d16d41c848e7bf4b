import {
  type CodeMode,
  createSecretMask,
  type ModelInfo,
  type RolloutRecord,
  resolvedContextWindow,
  type SecretMask,
  type TokenStatus,
} from "@windlass/protocol";
import type { Conversation } from "../history/conversation.ts";
import type { Journal } from "../rollout/journal.ts";
import { Approvals } from "../tools/approvals.ts";
import { contextWindowTokenStatus } from "../window/token-status.ts";
import type { Prompt } from "./prepare-prompt.ts";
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
  readonly approvals = new Approvals();
  readonly openingWarning: string | undefined;
  readonly metadata: Readonly<Record<string, string>>;
  readonly warned = new Set<string>();
  settings: SessionSettings;
  /** What the previous turn in this process ran with. */
  previous: Pick<SessionSettings, "client" | "model"> | undefined;
  /** The latest prompt, kept so that unchanged tools keep their plan. */
  prompt: Prompt | undefined;
  codeMode: CodeMode | undefined;

  constructor(options: SessionOptions, origin: SessionOrigin) {
    this.id = origin.id;
    this.conversation = origin.conversation;
    this.journal = origin.journal;
    this.openingWarning = origin.warning;
    this.metadata = { session_id: origin.id };
    this.options = options;
    this.settings = options;
    this.secrets = createSecretMask(options.secrets ?? []);
  }

  /** Changes the conversation and stores the change. If storing fails, the change stands and is stored later. */
  commit(...records: RolloutRecord[]): Promise<void> | undefined {
    for (const record of records) this.conversation.apply(record);
    return this.journal?.write(records);
  }

  tokenStatus(model: ModelInfo = this.settings.model): TokenStatus {
    const counts = this.conversation.meter.counts(resolvedContextWindow(model));
    return contextWindowTokenStatus(model, counts, this.settings.compaction);
  }
}
