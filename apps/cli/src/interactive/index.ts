import type { ImagePart } from "@windlass/protocol";
import type { OpenSessionOptions } from "@windlass/sdk";
import { createStyle } from "../text/color.ts";
import { App } from "./app.ts";
import { watchExits } from "./terminal/exits.ts";
import { Ui } from "./ui.ts";

/** What {@link runInteractive} takes. */
export interface InteractiveOptions {
  readonly sessionOptions: OpenSessionOptions;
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

/**
 * Holds a conversation on the process's terminal, and gives the exit code. It rejects, with the terminal restored,
 * when the first session cannot be opened.
 */
export async function runInteractive(options: InteractiveOptions): Promise<number> {
  const ui = new Ui(createStyle(options.color));
  const app = new App(ui, options);
  const unwatch = watchExits({ quit: (code) => app.quit(code), restore: () => ui.screen.stop() });
  try {
    ui.screen.start();
    return await app.run(options);
  } finally {
    await ui.close();
    await app.conversation.close().finally(unwatch);
  }
}
