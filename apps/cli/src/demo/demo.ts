import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ApprovalRequest, modelInfoSchema, WindlassError } from "@windlass/protocol";
import { openSession } from "@windlass/sdk";
import { startScriptedServer } from "@windlass/sdk/testing";
import type { Io } from "../io/io.ts";
import { createProgress } from "../progress/progress.ts";
import type { Style } from "../text/color.ts";
import { table } from "../text/table.ts";
import { PROJECT, TEST_FILE } from "./project.ts";
import { COMMANDS, nextResponse } from "./script.ts";

const PROMPT = "A test fails. Find the cause and fix it.";
/** On a terminal, the pause between words that makes the run easy to follow. */
const WORD_DELAY_MS = 18;

const MODEL = {
  slug: "scripted-demo",
  display_name: "Scripted demo",
  base_instructions: "Fix the failing test.",
  supported_reasoning_levels: [],
  shell_type: "unified_exec",
  visibility: "none",
  supported_in_api: true,
  priority: 0,
  support_verbosity: false,
  truncation_policy: { mode: "tokens", limit: 10_000 },
  experimental_supported_tools: [],
};

function introduction(style: Style): string {
  return `${style.bold("Windlass demo")}
The model is scripted, and answers from a server on this machine. The rest is
real: the HTTP stream, the turn loop, the commands and the patch, which work on
a small project in a temporary folder.
`;
}

function nextSteps(style: Style): string {
  const ways = [
    ["OpenAI", "export OPENAI_API_KEY=…; windlass"],
    ["Ollama, llama.cpp, LM Studio", "windlass --oss"],
    ["Any other server", "windlass --base-url URL -m MODEL"],
  ];
  const rows = ways.map(([name = "", command = ""]) => [name, style.cyan(command)]);
  return `${style.green("✓")} The demo ran the tests again by itself, and they pass.

${style.bold("Connect a real model")}
${table(rows, "  ")}
In a clone of the repository, type ${style.cyan("npm start --")} in place of ${style.cyan("windlass")}.
`;
}

/** Asked only where no sandbox can start. */
function isOwnCommand(request: ApprovalRequest): boolean {
  return request.kind === "command" && Object.values<string>(COMMANDS).includes(request.command);
}

async function fixProject(cwd: string, env: Record<string, string>, { stdout, signal }: Io): Promise<void> {
  const pieceDelayMs = stdout.isTerminal ? WORD_DELAY_MS : 0;
  await using server = await startScriptedServer(({ body }) => ({ ...nextResponse(body), pieceDelayMs }));
  await using session = await openSession({
    baseUrl: server.baseUrl,
    model: modelInfoSchema.parse(MODEL),
    sandbox: "workspace-write",
    approve: isOwnCommand,
    cwd,
    env,
  });
  const progress = createProgress(stdout, { cwd, reasoning: ["summary"] });
  progress.prompt(PROMPT);
  const turn = session.run(PROMPT, { signal });
  for await (const event of turn) progress.event(event);
  progress.end();
  await turn;
}

/** `windlass demo`. It reads none of the user's settings, and removes all that it makes. */
export async function demo(io: Io): Promise<number> {
  const { stdout } = io;
  io.trapSignals();
  stdout.write(introduction(stdout.style));
  const root = realpathSync(mkdtempSync(join(tmpdir(), "windlass-demo-")));
  try {
    const cwd = join(root, "project");
    const bin = join(cwd, ".bin");
    mkdirSync(bin, { recursive: true });
    // The `node` on the user's PATH may be missing, or a shim that needs their home folder.
    symlinkSync(process.execPath, join(bin, "node"));
    for (const [name, text] of Object.entries(PROJECT)) writeFileSync(join(cwd, name), text);
    const env = { HOME: root, PATH: `${bin}:${process.env.PATH ?? "/usr/bin:/bin"}` };
    await fixProject(cwd, env, io);
    if (spawnSync(process.execPath, [TEST_FILE], { cwd, env }).status !== 0) {
      const hint = "`windlass doctor` checks whether commands can run here.";
      throw new WindlassError("tool_failed", "The demo's tests still fail.", { hint });
    }
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
  stdout.write(nextSteps(stdout.style));
  return 0;
}
