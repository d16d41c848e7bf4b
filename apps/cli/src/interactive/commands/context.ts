import type { Turn } from "@windlass/sdk";
import type { Conversation } from "../conversation.ts";
import type { Ui } from "../ui.ts";

/** What a command can use. */
export interface CommandContext {
  readonly ui: Ui;
  readonly conversation: Conversation;
  /** Shows a spinner with this label until the work settles. Esc calls `cancel`. */
  wait<Result>(label: string, work: Promise<Result>, cancel?: () => void): Promise<Result>;
  /** Shows a turn until it ends. */
  follow(turn: Turn<unknown>): Promise<void>;
  /** Sends a prompt, and shows its turn. */
  prompt(text: string): Promise<void>;
  quit(): void;
}
