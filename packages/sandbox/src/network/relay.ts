import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import type { Server, Socket } from "node:net";
import { outcomeOf, spawnProgram } from "../sandbox/spawn.ts";

/** Listens on a port, passes each connection to a Unix socket, and ends when its input does. */
const RELAY = `const net = require("node:net");
const [path, port] = process.argv.slice(-2);
const server = net.createServer({ allowHalfOpen: true }, (client) => {
  const host = net.connect({ path, allowHalfOpen: true });
  client.on("error", () => host.destroy()).pipe(host).on("error", () => client.destroy()).pipe(client);
});
server.on("error", (error) => server.listening || (console.error(error.message), process.exit(error.code === "EADDRINUSE" ? 0 : 1)));
server.listen(Number(port), "127.0.0.1", () => console.log(String(server.address().port)));
process.stdin.on("end", () => process.exit()).resume();`;

/**
 * Makes a server of the host appear on a loopback port of the sandbox's network. `enter` starts a command line that
 * joins that network. It gives nothing if a command is using the port itself.
 */
export async function startRelay(
  enter: readonly string[],
  server: Server,
  socketPath: string,
  port: number,
): Promise<{ port: number; process: ChildProcess } | undefined> {
  await once(server.listen(socketPath), "listening");
  // The relay runs on the very program that runs this process, whose path a command might be able to replace.
  const runtime = openSync("/proc/self/exe", "r");
  let child: ChildProcess;
  try {
    const env = { ELECTRON_RUN_AS_NODE: "1", BUN_BE_BUN: "1" };
    const stdio: ("pipe" | number)[] = ["pipe", "pipe", "pipe", runtime];
    child = spawnProgram([...enter, "/proc/self/fd/3", "-e", RELAY, socketPath, String(port)], {
      env,
      detached: true,
      stdio,
    });
  } finally {
    closeSync(runtime);
  }
  const listening = new Promise<number>((resolve) => child.stdout?.once("data", (line) => resolve(Number(line))));
  const outcome = await Promise.race([listening, outcomeOf(child)]);
  if (typeof outcome === "string") throw new Error(`The relay to the network could not start: ${outcome}`);
  if (outcome === undefined) return undefined;
  for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
  child.unref();
  (child.stdin as Socket).unref?.();
  return { port: outcome, process: child };
}
