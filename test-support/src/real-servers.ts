import { execFile, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Scenes, TRAINED_CONTEXT, writeTinyModel } from "./tiny-gguf.ts";

/** A real server on loopback with the scripted model, whose prompts cost one token for each byte. */
export interface RealServer {
  /** Ends in `/v1`. */
  readonly baseUrl: string;
  /** A slug that no catalog has. */
  readonly model: string;
  /** All that the server has printed. */
  log(): string;
  /** Ends the server and its children, and removes its files. */
  close(): Promise<void>;
}

/** What a real server serves. */
export interface RealServerOptions {
  /** Added to the default scenes. */
  readonly scenes?: Scenes;
  /** The served window in tokens. The default is 32,768. */
  readonly context?: number;
  /** The model's name. The default is `tiny`. */
  readonly alias?: string;
}

interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  /** Matches the line that says the server is ready, and captures its port. */
  readonly ready: RegExp;
}

/** Servers are given port 0 and report the port they got, so no other process can take it in between. */
async function launch(home: string, model: string, { command, args, env, ready }: Launch): Promise<RealServer> {
  const child = spawn(command, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const ended = new Promise<void>((resolve) => child.once("close", () => resolve()));
  let log = "";
  let running = true;
  function kill(): void {
    // The whole group, since Ollama runs the model in a child process.
    if (running && child.pid) process.kill(-child.pid, "SIGKILL");
    running = false;
  }
  child.once("exit", () => {
    running = false;
  });
  process.once("exit", kill);
  async function close(): Promise<void> {
    process.off("exit", kill);
    kill();
    await ended;
    rmSync(home, { recursive: true, force: true });
  }
  try {
    const port = await new Promise<string>((resolve, reject) => {
      let found: string | undefined;
      for (const output of [child.stdout, child.stderr]) {
        output.setEncoding("utf8").on("data", (text: string) => {
          log += text;
          found ??= ready.exec(log)?.[1];
          if (found) resolve(found);
        });
      }
      child.once("error", reject);
      child.once("close", () => reject(new Error(`${command} ended before it was ready:\n${log}`)));
    });
    return { baseUrl: `http://127.0.0.1:${port}/v1`, model, log: () => log, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Starts `llama-server` from PATH, offline. */
export function startLlamaServer(options: RealServerOptions = {}): Promise<RealServer> {
  const { scenes, context = TRAINED_CONTEXT, alias = "tiny" } = options;
  const home = mkdtempSync(join(tmpdir(), "windlass-llama-"));
  const { gguf } = writeTinyModel(home, scenes);
  const flags = `--host 127.0.0.1 --port 0 --ctx-size ${context} --parallel 1 --threads 1 --offline`;
  return launch(home, alias, {
    command: "llama-server",
    args: ["--model", gguf, "--alias", alias, ...flags.split(" ")],
    env: { PATH: process.env.PATH, HOME: home },
    ready: /server is listening on http:\/\/127\.0\.0\.1:(\d+)\s/,
  });
}

/** Starts `ollama serve` from PATH, offline. The model is created but not loaded. */
export async function startOllama(options: RealServerOptions = {}): Promise<RealServer> {
  const { scenes, context = TRAINED_CONTEXT, alias = "tiny" } = options;
  const home = mkdtempSync(join(tmpdir(), "windlass-ollama-"));
  const { modelfile } = writeTinyModel(home, scenes);
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_NO_CLOUD: "1", OLLAMA_CONTEXT_LENGTH: String(context) };
  const server = await launch(home, alias, {
    command: "ollama",
    args: ["serve"],
    // Only the debug log shows that messages were dropped from a prompt.
    env: { ...env, OLLAMA_HOST: "127.0.0.1:0", OLLAMA_DEBUG: "1" },
    ready: /Listening on 127\.0\.0\.1:(\d+)\s/,
  });
  try {
    const client = { env: { ...env, OLLAMA_HOST: new URL(server.baseUrl).host } };
    await promisify(execFile)("ollama", ["create", alias, "-f", modelfile], client);
    return server;
  } catch (error) {
    await server.close();
    throw error;
  }
}

/** Starts a `litellm` proxy from PATH, offline. Each key of `models` is a name that it serves, with its parameters. */
export function startLiteLlm(
  models: Readonly<Record<string, { model: string; api_base: string }>>,
): Promise<RealServer> {
  const home = mkdtempSync(join(tmpdir(), "windlass-litellm-"));
  const config = join(home, "config.yaml");
  const model_list = Object.entries(models).map(([model_name, params]) => ({
    model_name,
    litellm_params: { ...params, api_key: "unused" },
  }));
  writeFileSync(config, JSON.stringify({ model_list }));
  const offline = {
    LITELLM_LOCAL_MODEL_COST_MAP: "True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: "True",
    LITELLM_LOCAL_BLOG_POSTS: "True",
    HF_HUB_OFFLINE: "1",
  };
  return launch(home, Object.keys(models)[0] ?? "", {
    command: "litellm",
    args: ["--config", config, "--host", "127.0.0.1", "--port", "0", "--telemetry", "False"],
    env: { PATH: process.env.PATH, HOME: home, ...offline },
    ready: /running on http:\/\/127\.0\.0\.1:(\d+)\s/,
  });
}
