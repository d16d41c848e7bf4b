import { WindlassError } from "@windlass/protocol";
import { hasProvider } from "@windlass/sdk";
import type { Invocation } from "./args/parse.ts";
import { loadSessionOptions, readImages, saveTrust } from "./args/session-options.ts";
import type { Io } from "./io/io.ts";

/** `windlass [PROMPT]` and `windlass resume`. */
export async function converse(invocation: Invocation, io: Io): Promise<number> {
  const { command, flags, prompt, conversation } = invocation;
  const sessionOptions = await loadSessionOptions(invocation);
  const asksForNothing = command === "" && prompt === undefined && Object.keys(flags).every((flag) => flag === "color");
  if (asksForNothing && !hasProvider(sessionOptions)) return (await import("./demo/demo.ts")).demo(io);
  if (!process.stdin.isTTY || !io.stdout.isTerminal) {
    const instead = command === "resume" ? 'windlass exec resume --last "PROMPT"' : 'windlass exec "PROMPT"';
    throw new WindlassError("invalid_argument", "A conversation needs a terminal.", {
      hint: `In a script or a pipe, use: ${instead}`,
    });
  }
  const images = await readImages(flags);
  saveTrust(flags, sessionOptions);
  const { runInteractive } = await import("./interactive/index.ts");
  const pickConversation = command === "resume" && conversation === undefined && { all: flags.all };
  return runInteractive({ sessionOptions, prompt, images, pickConversation, color: io.stdout.color });
}
