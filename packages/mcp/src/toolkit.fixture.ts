import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { qualifiedName, type Tool, type ToolContext, textOf } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { toolContext } from "@windlass/test-support/tool-context";
import { onTestFinished } from "vitest";
import { createMcpToolkit, type McpServerConfig, type McpToolkit, type McpToolkitOptions } from "./index.ts";

const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const everything = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");

/** The settings of the server in `fixtures/odd-server.mjs`. */
export function oddServer(options: object = {}, config: McpServerConfig = {}): McpServerConfig {
  const args = [fixture("odd-server.mjs"), JSON.stringify(options)];
  return { command: process.execPath, args, startup_timeout_sec: 50, ...config };
}

/** Answers to the request `ID` that break the rules, each with what the caller should learn. */
export const ODD_ANSWERS = [
  ['{"jsonrpc":"2.0","id":ID,"error":null,"result":{"content":[{"type":"text","text":"fine"}]}}', "fine"],
  ['{"id":ID,"result":{"content":[{"type":"text","text":"fine"}]}}', "fine"],
  ['{"jsonrpc":"2.0","id":ID,"result":null,"error":{"code":1,"message":"no luck"}}', "no luck"],
  ['{"jsonrpc":"2.0","id":ID,"error":"words"}', "not valid JSON-RPC"],
  ['{"jsonrpc":"2.0","id":ID}', "not valid JSON-RPC"],
  ['{"jsonrpc":"2.0","id":ID,"result":{"content":[', "not valid JSON-RPC"],
  ['{"result":{"content":[NaN]},"jsonrpc":"2.0","id":ID}', "not valid JSON-RPC"],
];

/** The settings of the reference server over stdio. */
export function everythingOverStdio(): McpServerConfig {
  return { command: process.execPath, args: [everything, "stdio"], startup_timeout_sec: 50 };
}

/** Starts the reference server on loopback, until the test ends. */
export async function everythingOverHttp(port = "0") {
  const args = ["--import", fixture("loopback.mjs"), everything, "streamableHttp"];
  const child = spawn(process.execPath, args, { env: { PORT: port } });
  const exited = once(child, "exit");
  const stop = async () => void (child.kill("SIGKILL") && (await exited));
  onTestFinished(stop);
  let log = "";
  const bound = await new Promise<string>((resolve) => {
    child.stdout.on("data", (piece) => {
      log += piece;
      const found = /^port (\d+)\n/m.exec(log)?.[1];
      if (found) resolve(found);
    });
  });
  const config: McpServerConfig = { url: `http://127.0.0.1:${bound}/mcp`, startup_timeout_sec: 50 };
  return { config, port: bound, stop, log: () => log };
}

/** Whether a process is running. One that has ended but has not been collected is not. */
export function isRunning(pid: number): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

/** A toolkit that is closed when the test ends. */
export function openToolkit(servers: McpToolkitOptions["servers"], options: Partial<McpToolkitOptions> = {}) {
  const toolkit = createMcpToolkit({ servers, env: {}, cwd: tempDir(), ...options });
  onTestFinished(() => toolkit.close());
  return driveToolkit(toolkit);
}

/** Drives a toolkit as a session would. */
export function driveToolkit(toolkit: McpToolkit) {
  const warnings: string[] = [];
  let tools: readonly Tool[] | undefined;

  async function turn(signal = new AbortController().signal) {
    const warn = (message: string) => void warnings.push(message);
    tools = (await toolkit.startTurn({ model: testModel(), approvalPolicy: "on-request", signal, warn })).tools ?? [];
    return tools;
  }

  async function call(name: string, input: unknown = {}, overrides: Partial<ToolContext> = {}) {
    const tool = (tools ?? (await turn())).find(({ spec }) => qualifiedName(spec) === name);
    if (!tool) throw new Error(`There is no ${name}. ${warnings}`);
    const context = toolContext(overrides);
    const output = await tool.run(input, context);
    const facts = Object(output.value).structuredContent;
    return { ...output, text: textOf(output.content, "\n"), events: context.events, facts };
  }

  const names = async () => (await turn()).map(({ spec }) => qualifiedName(spec));
  return { toolkit, warnings, turn, call, names };
}
