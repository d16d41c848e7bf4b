import type { ImagePart } from "@windlass/protocol";
import type { CliSessionOptions } from "../args/session-options.ts";

/** How a conversation in the terminal starts. */
export interface InteractiveOptions {
  readonly sessionOptions: CliSessionOptions;
  /** What to type before a conversation's id, to go on with it in the same folder and with the same provider. */
  readonly resumeCommand: string;
  /** Sent as soon as the conversation is open. */
  readonly prompt?: string;
  /** Sent with the first prompt. */
  readonly images?: readonly ImagePart[];
  /** Starts with a list of past conversations: those of the working folder, or with `all` of every folder. */
  readonly pickConversation?: boolean | { readonly all?: boolean };
  readonly color: boolean;
}
