import { tempDir } from "@windlass/test-support/temp";
import { onTestFinished } from "vitest";
import { loadSettings, type OpenSessionOptions, openSession, type Turn } from "./index.ts";
import { type Script, type ScriptedServerOptions, startScriptedServer } from "./testing/index.ts";

/** An environment with no key, whose home is empty. */
export const cleanEnv = (more = {}) => ({ PATH: process.env.PATH, HOME: tempDir(), ...more });

/** The route of a vLLM-like model list. */
export const listing = (id: string, window: number) => ({
  "GET /v1/models": { body: { data: [{ id, owned_by: "vllm", max_model_len: window }] } },
});

/** A scripted server that closes when the test ends. */
export async function serve(script: Script = () => "ok", options?: ScriptedServerOptions) {
  const server = await startScriptedServer(script, options);
  onTestFinished(() => server.close());
  return server;
}

/** Settings from this config.toml in a new home. */
export const settingsOf = (toml = "", env = {}, overrides: string[] = []) =>
  loadSettings({ home: tempDir({ "config.toml": toml }), env: cleanEnv(env), overrides });

/** A session in an empty folder that closes when the test ends. */
export async function open(options: OpenSessionOptions) {
  const session = await openSession({ cwd: tempDir(), env: options.settings?.env ?? cleanEnv(), ...options });
  onTestFinished(() => session.close());
  return session;
}

/** The messages of a turn's warnings. */
export async function warningsOf(turn: Turn) {
  const warnings: string[] = [];
  for await (const event of turn) if (event.type === "warning") warnings.push(event.message);
  return warnings;
}

/** The names or types of the tools in a request. */
export const toolNames = (request) => (request.body.tools ?? []).map((tool) => tool.name ?? tool.type);
