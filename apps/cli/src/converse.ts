import { WindlassError } from "@windlass/protocol";
import { hasProvider, providerHint } from "@windlass/sdk";
import type { Flags } from "./args/flags.ts";
import type { Invocation } from "./args/parse.ts";
import { loadSessionOptions, readImages, saveTrust } from "./args/session-options.ts";
import type { Io } from "./io/io.ts";
import { shellWord } from "./text/format.ts";

/** Without these flags, the conversation would go to the default provider. Nothing that may hold a key is repeated. */
function resumeCommandFor(flags: Flags): string {
  const switches = (["oss", "ignore-user-config"] as const).filter((name) => flags[name]).map((name) => `--${name}`);
  const values = Object.entries({
    "--provider": flags.provider,
    "--wire": flags.wire,
    "--local-provider": flags["local-provider"],
    "--base-url": flags["base-url"]?.replace(/\?.*/, ""),
    "-p": flags.profile,
    "-c": flags.config?.findLast((override) => /^model_provider\s*=/.test(override)),
    "-C": flags.cd,
  }).flatMap(([flag, value]) => (value ? [flag, shellWord(value)] : []));
  return ["windlass resume", ...switches, ...values].join(" ");
}

/** `windlass [PROMPT]` and `windlass resume`. */
export async function converse(invocation: Invocation, io: Io): Promise<number> {
  const { command, flags, prompt, conversation } = invocation;
  const sessionOptions = await loadSessionOptions(invocation);
  const asksForNothing = command === "" && prompt === undefined && Object.keys(flags).every((flag) => flag === "color");
  if (asksForNothing && !hasProvider(sessionOptions)) {
    const status = await (await import("./demo/demo.ts")).demo(io);
    const hint = providerHint(sessionOptions.settings.env);
    if (hint) io.stdout.write(`\n${hint}\n`);
    return status;
  }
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
  const resumeCommand = resumeCommandFor(flags);
  return runInteractive({ sessionOptions, resumeCommand, prompt, images, pickConversation, color: io.stdout.color });
}
