import type { Turn } from "@windlass/sdk";
import type { Conversation } from "../conversation.ts";
import type { Ui } from "../ui.ts";

/** What a command can use. */
export interface CommandContext {
  readonly ui: Ui;
  readonly conversation: Conversation;
  /** Shows a spinner with this label until the work settles. */
  wait<Result>(label: string, work: Promise<Result>): Promise<Result>;
  /** Shows a turn until it ends. */
  follow(turn: Turn): Promise<void>;
  quit(): void;
}
