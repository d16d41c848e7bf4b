import { startScriptedServer } from "@windlass/sdk/testing";
import { cliEnv, tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { onTestFinished } from "vitest";
import { openTerminal } from "./terminal/tmux.fixture.ts";

/** The time limit of a test that drives a terminal. */
export const LONG = { timeout: 240_000 };
/** A response that runs one command. */
export const run = (cmd: string, more = {}) => ({ calls: [{ name: "exec_command", arguments: { cmd, ...more } }] });
/** A response that asks to run one command outside the sandbox. */
export const escalated = (cmd: string) =>
  run(cmd, { sandbox_permissions: "require_escalated", justification: "It must" });

/** A shell in a repository, with settings that name a scripted server. */
export async function setUp(
  script: Parameters<typeof startScriptedServer>[0],
  extraEnv = {},
  cwd = tempRepo({ "a.txt": "old\n" }),
) {
  const server = await startScriptedServer(script);
  onTestFinished(() => server.close());
  const home = tempDir({ "config.toml": `model = "gpt-5.5"\nopenai_base_url = "${server.baseUrl}"\n` });
  const env = cliEnv({ home, env: { OPENAI_API_KEY: "sk-test-0123456789", ...extraEnv } });
  const terminal = await openTerminal(cwd, env);
  const lastInput = () => JSON.stringify(server.requests.at(-1)?.body.input);
  return { server, cwd, home, env, terminal, lastInput, modes: terminal.modes() };
}
