// The ways to run a scenario. Each gives what was printed, and how long the work took.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { LAST_WORD } from "./scenarios.mjs";

const TIMEOUT_MS = 120_000;

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const CLI = here("../../apps/cli/dist/main.js");

export function node(args, options) {
  const running = promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28, timeout: TIMEOUT_MS, ...options });
  running.child.stdin.end();
  return running;
}

async function library({ list, resume, schema, undo, sessions, postgres }, options, size) {
  const job = { list, resume, schema, undo, postgres, sessions: sessions ? size : 1 };
  const { stdout, stderr } = await node([here("library.mjs"), JSON.stringify(job)], options);
  return { stdout, ms: Number(stderr) };
}

async function cli({ list, resume, schema, undo }, options) {
  const args = list
    ? ["conversations", "--json", "-n", "100000"]
    : ["exec", ...(schema ? ["--output-schema", schema] : []), ...(resume ? ["resume", resume] : []), "Go"];
  const started = performance.now();
  const { stdout } = await node([CLI, ...args], options);
  if (undo) await node([CLI, "undo"], options);
  return { stdout, ms: performance.now() - started };
}

/** With `keys`, it types those instead of giving a prompt, and waits for `shown`. */
async function terminal({ keys, shown = LAST_WORD }, { cwd, env }) {
  const started = performance.now();
  const command = `stty cols 100 rows 40; exec "$NODE" "$CLI" ${keys ? "" : "Go"}`;
  const child = spawn("script", ["-qec", command, "/dev/null"], {
    cwd,
    env: { ...env, TERM: "xterm-256color", NODE: process.execPath, CLI },
    timeout: TIMEOUT_MS,
  });
  const chunks = [];
  let retyping;
  for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
    chunks.push(chunk);
    if (keys && !retyping && chunk.includes("›")) {
      child.stdin.write(keys);
      // A search answers from the files that are listed so far, and looks again at the next key.
      retyping = setInterval(() => child.stdin.write(`\x7f${keys.at(-1)}`), 200);
    }
    if (chunks.slice(-2).join("").includes(shown)) break;
  }
  const ms = performance.now() - started;
  clearInterval(retyping);
  child.stdout.resume();
  if (child.kill()) await once(child, "close");
  return { stdout: Buffer.concat(chunks).toString(), ms };
}

async function acp(_, options) {
  const started = performance.now();
  const child = spawn(process.execPath, [CLI, "acp"], { ...options, timeout: TIMEOUT_MS });
  const closed = once(child, "close");
  const send = (id, method, params) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  let stdout = "";
  send(1, "initialize", { protocolVersion: 1 });
  for await (const line of createInterface(child.stdout)) {
    const { id, result, error, params } = JSON.parse(line);
    if (error) throw new Error(error.message);
    if (id === 1) send(2, "session/new", { cwd: options.cwd, mcpServers: [] });
    if (id === 2) send(3, "session/prompt", { sessionId: result.sessionId, prompt: [{ type: "text", text: "Go" }] });
    if (id === 3) break;
    if (params?.update?.sessionUpdate === "agent_message_chunk") stdout += params.update.content.text;
  }
  const ms = performance.now() - started;
  child.stdin.end();
  await closed;
  return { stdout, ms };
}

export const INTERFACES = { library, cli, terminal, acp };
