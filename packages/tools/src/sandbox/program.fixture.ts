import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createSecretMask, textOf } from "@windlass/protocol";
import { createWorkspace } from "../workspace/workspace.ts";

/** A session in this process, whose user says yes to the hosts in `approves`. */
async function open({ approves = [], ...options }) {
  const workspace = createWorkspace({ sandbox: "workspace-write", ...options });
  const asked: unknown[] = [];
  const context = {
    callId: "call",
    signal: new AbortController().signal,
    outputBudget: { mode: "tokens", limit: 10_000 },
    secrets: createSecretMask([]),
    emit: async () => {},
    warn() {},
    async requestApproval(request) {
      asked.push(request.host ?? request);
      return { approved: approves.includes(request.host), reason: "The user declined." };
    },
  };
  const { tools } = await workspace.startTurn({ ...context, model: {}, approvalPolicy: "on-request" });
  async function run(args) {
    const input = { yield_time_ms: 30_000, ...(typeof args === "string" ? { cmd: args } : args) };
    const result = await tools[0]
      .run(input, context)
      .catch((error) => ({ content: [{ type: "text", text: error.message }] }));
    return { ...result.value, text: textOf(result.content), asked: asked.splice(0) };
  }
  return { run, close: workspace.close };
}

/** Web servers that say what they were asked, and on 3128 a proxy in front of them that wants a login. */
function serve(ports: number[]) {
  for (const port of ports) {
    const server = createServer(async (request, response) => {
      const body = Buffer.concat(await request.toArray());
      const login = request.headers["proxy-authorization"] ? " with login" : "";
      response.end(
        `${port} served ${request.headers.host} ${request.url}${login}${body.length ? ` ${body.length}` : ""}\n`,
      );
    });
    server.on("connect", (request, client) => {
      if (!request.headers["proxy-authorization"]) return void client.end("HTTP/1.1 407 Login\r\n\r\n");
      client.write("HTTP/1.1 200 OK\r\n\r\n");
      client
        .on("error", () => {})
        .pipe(connect(8080, "127.0.0.1").on("error", () => {}))
        .pipe(client);
    });
    server.listen(port, "0.0.0.0").unref();
  }
}

const scenarios = {
  /** Runs the commands of each session in turn. */
  async sessions({ sessions, ports = [] }) {
    serve(ports);
    const results = [];
    for (const { commands, ...options } of sessions) {
      const session = await open(options);
      for (const command of commands) results.push(await session.run(command));
      await session.close();
    }
    return results;
  },
  /** Runs a burst of commands in many sessions at once, and then one in each. */
  async crowd({ root, count, burst, command, env }) {
    const descriptors = () =>
      readdirSync("/proc/self/fd").flatMap((fd) =>
        lstatSync(`/proc/self/fd/${fd}`, { throwIfNoEntry: false }) ? readlinkSync(`/proc/self/fd/${fd}`) : [],
      );
    const sessions = await Promise.all(
      Array.from({ length: count }, (_, at) => open({ cwd: join(root, `${at}`), env })),
    );
    const before = descriptors();
    const during = await Promise.all(sessions.flatMap(({ run }) => Array.from({ length: burst }, () => run(command))));
    const after = [];
    for (const { run } of sessions) after.push(await run(command));
    await Promise.all(sessions.map(({ close }) => close()));
    await setTimeout(200);
    // Node keeps one spare descriptor.
    return { during, after, leaked: descriptors().filter((name) => !before.includes(name) && name !== "/dev/null") };
  },
};

const [name = "", input = ""] = process.argv.slice(2);
console.log(JSON.stringify(await scenarios[name](JSON.parse(input))));
