import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { createSession } from "@windlass/core";
import { createScriptedClient } from "@windlass/core/testing";
import { createModelsManager } from "@windlass/models-manager";
import { createResponsesClient } from "@windlass/responses-api";
import { type Script, startScriptedServer } from "@windlass/responses-api/testing";
import { defineTool, type OpenSessionOptions, openSession, type TurnEvent } from "@windlass/sdk";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";
import * as z from "zod";

const KEY = "sk-made-up-for-this-test-0123456789";

async function serve(script: Script) {
  const server = await startScriptedServer(script);
  onTestFinished(() => server.close());
  return server;
}

async function open(options: OpenSessionOptions) {
  const session = await openSession({ cwd: tempDir(), model: "gpt-5.5", env: { PATH: process.env.PATH }, ...options });
  onTestFinished(() => session.close());
  return session;
}

async function eventsOf(turn: AsyncIterable<TurnEvent>) {
  const events: TurnEvent[] = [];
  for await (const event of turn) events.push(event);
  return events;
}

function counter() {
  const runs: number[] = [];
  const parameters = z.object({ n: z.number() });
  return {
    runs,
    tools: [defineTool({ name: "count", description: "Counts", parameters, execute: ({ n }) => runs.push(n) })],
  };
}

it("the session sees only domain events, so a script and the real adapter give the same turn", async () => {
  const model = await createModelsManager().getModelInfo("gpt-5.5");
  const { baseUrl } = await serve([
    { calls: [{ name: "count", callId: "c1", arguments: { n: 1 } }], usage: null, headers: { "x-wire-only": "wire" } },
    { text: "Counted.", usage: null },
  ]);
  const clients = [
    createResponsesClient({ baseUrl, apiKey: KEY }),
    createScriptedClient([{ calls: [{ name: "count", callId: "c1", input: { n: 1 } }] }, "Counted."]),
  ];
  const turns = [];
  for (const client of clients) {
    const events = await eventsOf(createSession({ client, model, tools: counter().tools }).run("Count"));
    const lasting = events.filter((event) => event.type !== "tool.input.delta");
    turns.push(
      JSON.stringify(lasting, (key, value) =>
        ["sessionId", "turnId", "durationMs", "timeToFirstEventMs", "responseId", "model"].includes(key)
          ? undefined
          : value,
      ),
    );
  }
  expect(turns[0]).toContain("turn.completed");
  expect(turns[0]).toBe(turns[1]);
  expect(Object.keys(clients[0] ?? {})).toEqual(["stream", "adapted"]);
});

it.each([
  { stopAfter: -1 },
  { stopAfter: -1, ending: "cut" as const },
  { incomplete: "max_output_tokens" },
  { failed: { code: "server_error", message: "Oops" } },
])("only a completed response ends a step: nothing runs or is kept after %j", async (fault) => {
  const { baseUrl } = await serve(() => ({ text: "Half.", calls: [{ name: "count", arguments: { n: 1 } }], ...fault }));
  const { runs, tools } = counter();
  const model = await createModelsManager().getModelInfo("gpt-5.5");
  const session = createSession({
    client: createResponsesClient({ baseUrl, maxRetries: 1, retryDelayMs: 0 }),
    model,
    tools,
  });
  expect((await eventsOf(session.run("Count"))).at(-1)?.type).toBe("turn.failed");
  expect([runs, session.history.map((item) => item.type)]).toEqual([[], ["message"]]);
});

it("the key is in the transport's headers and nowhere else", async () => {
  const server = await serve([
    { calls: [{ name: "exec_command", arguments: { cmd: "env; cat copied.txt" } }] },
    { status: 401, body: { error: { message: `Incorrect API key provided: ${KEY}` } } },
  ]);
  const home = tempDir();
  const session = await open({
    baseUrl: server.baseUrl,
    home,
    cwd: tempDir({ "copied.txt": `copied ${KEY}`, "AGENTS.md": `Use ${KEY}` }),
    env: { PATH: process.env.PATH, WINDLASS_API_KEY: KEY, INNOCENT_NAME: KEY },
    sandbox: "danger-full-access",
    record: join(home, "recording.jsonl"),
  });
  const turn = session.run(`My key is ${KEY}`);
  const events = await eventsOf(turn);
  const error = await turn.catch((thrown) => thrown);
  await session.close();

  const stored = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = [
    ...server.requests.map((request) => request.raw),
    ...stored.map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8")),
    inspect([events, session.history, session.info, error], { depth: null, showHidden: true, maxStringLength: null }),
  ];
  expect(server.requests.map((request) => request.headers.authorization)).toEqual([`Bearer ${KEY}`, `Bearer ${KEY}`]);
  expect(everything.filter((text) => text.includes("copied [secret]"))).toHaveLength(4);
  expect(everything.join()).not.toMatch(/sk-made-up|INNOCENT_NAME|WINDLASS_API_KEY=/);
});

it.each([{}, { freeform_tools: true, developer_role: true, encrypted_reasoning: true }])(
  "each request starts with the previous one, byte for byte, across turns, settings and a resume (%#)",
  async (capabilities) => {
    const server = await serve((request, index) =>
      request.body.input.at(-1)?.type === "message"
        ? { reasoning: "Hmm.", text: "Counting 你好.", calls: [{ name: "count", arguments: `{ "n": ${index} }` }] }
        : "Done.",
    );
    const cwd = tempDir({ "AGENTS.md": "Use tabs." });
    const options = { baseUrl: server.baseUrl, home: tempDir(), cwd, capabilities, tools: counter().tools };
    const first = await open(options);
    await first.run("One");
    writeFileSync(join(cwd, "AGENTS.md"), "Use spaces.");
    first.setPermissions({ sandbox: "workspace-write" });
    await first.run("Two");
    await first.close();
    await (await open({ ...options, resume: first.id, instructions: "Be brief." })).run("Three");

    const inputOf = ({ body }: (typeof server.requests)[number]) => JSON.stringify(body.input).slice(0, -1);
    expect(server.requests).toHaveLength(6);
    for (const [at, next] of server.requests.slice(1).entries()) {
      const previous = server.requests[at] ?? next;
      expect(next.raw).toContain(inputOf(previous));
      expect(inputOf(next).startsWith(inputOf(previous))).toBe(true);
      expect(next.raw.replace(inputOf(next), "")).toBe(previous.raw.replace(inputOf(previous), ""));
    }
    expect(server.requests.at(-1)?.raw).toMatch(/Use tabs.*Use spaces.*Be brief/);
  },
);

it("capabilities come from ModelInfo and the provider, never from a name", async () => {
  const server = await serve(() => "Ok.");
  const manager = createModelsManager();
  for (const entry of ["gpt-5.5", "gpt-6.2-sol", "unknown"]) {
    const info = await manager.getModelInfo(entry);
    const bodies = new Set<string>();
    for (const slug of ["gpt-5.5", "gpt-6.2-sol", "o3-mini", "gpt-oss:20b", "llava-vision", "deepseek-r1"]) {
      const session = await open({ baseUrl: server.baseUrl, cwd: "/", model: { ...info, slug } });
      await session.run("Hi");
      bodies.add(JSON.stringify({ ...server.requests.at(-1)?.body, model: "" }));
    }
    expect(bodies.size).toBe(1);
  }
  expect(new Set(server.requests.map(({ body }) => JSON.stringify({ ...body, model: "" }))).size).toBe(3);
});
