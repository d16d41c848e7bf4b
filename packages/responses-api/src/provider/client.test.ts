import { getEventListeners } from "node:events";
import { describe, expect, it, vi } from "vitest";
import * as f from "../requests.fixture.ts";
import { scriptedEvents, sseFrame } from "../testing/index.ts";

const { run, serve, request } = f;
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
const frames = (script) => scriptedEvents(script, { body: {}, raw: "" }, 0).map(sseFrame);

describe("a step", () => {
  it("sends the body that explain shows, and streams the reply", async () => {
    const { server, provider, client } = await serve([{ text: "Hej då 🙂", chunkBytes: 3 }], { builtIn: true });
    const sent = request({
      model: f.richModel,
      tools: f.ALL_TOOLS,
      input: [...f.richHistory(provider.id), f.user("x".repeat(200_000))],
    });
    const { text, items, events } = await run(client, sent);
    expect(server.requests[0].raw).toBe(JSON.stringify(provider.explain(sent).body));
    expect([text, events.at(-1).type]).toEqual(["Hej då 🙂", "completed"]);
    expect(items).toStrictEqual([
      { type: "assistant_message", id: "msg_0_0", origin: provider.id, content: [f.say(text)] },
    ]);
  });

  it("raises lowered calls to the tools that were offered", async () => {
    const long = { ...f.lookUp, name: "x".repeat(80) };
    const { client } = await serve(({ body }) => ({
      calls: [
        { name: "apply_patch", input: "*** a" },
        { name: "apply_patch", arguments: '{"input":' },
        { name: body.tools[1].name },
        { name: "not__offered" },
      ],
    }));
    expect((await run(client, request({ tools: [f.patch, long] }))).items).toMatchObject([
      { kind: "freeform", name: "apply_patch", input: "*** a" },
      { kind: "function", name: "apply_patch", input: '{"input":' },
      { kind: "function", name: long.name, namespace: "mcp__docs" },
      { kind: "function", name: "not__offered" },
    ]);
  });

  it("raises a call to a tool that a search found", async () => {
    const capabilities = { namespace_tools: false };
    const { client } = await serve([{ calls: [{ name: "mcp__docs__more" }] }], { builtIn: true, capabilities });
    const { items } = await run(client, request({ tools: [f.toolSearch], input: f.richHistory("there") }));
    expect(items).toMatchObject([{ name: "more", namespace: "mcp__docs" }]);
  });

  it("flags the Lite form, and takes its default namespace off calls", async () => {
    const calls = [{ name: "read_file", namespace: "functions" }];
    const { server, client } = await serve([{ calls }], { builtIn: true, capabilities: { responses_lite: true } });
    const { items } = await run(
      client,
      request({ model: { ...f.richModel, use_responses_lite: true }, tools: [f.readFile] }),
    );
    expect(items[0]).not.toHaveProperty("namespace");
    expect(server.requests[0].headers["x-openai-internal-codex-responses-lite"]).toBe("true");
  });

  it("throws a TypeError for a bad tool before any request", async () => {
    const { server, client } = await serve([]);
    expect((await run(client, request({ tools: [{ type: "function" }] }))).error).toBeInstanceOf(TypeError);
    expect(server.totalSockets).toBe(0);
  });

  it("reports ignored settings and rate limits", async () => {
    const headers = {
      "x-ratelimit-limit-tokens": "1000",
      "x-ratelimit-remaining-tokens": "900",
      "x-ratelimit-reset-tokens": "6m0s",
      "x-codex-primary-used-percent": "12.5",
      "x-codex-primary-reset-at": "1900000000",
      "x-codex-secondary-used-percent": "0",
    };
    const { client } = await serve([{ text: "a", headers }]);
    const started = Date.now();
    const { events } = await run(client, request({ verbosity: "high" }));
    expect(events[0].message).toContain("model_verbosity");
    expect(events[1].limits).toEqual([
      { name: "tokens", limit: 1000, remaining: 900, resetsAt: expect.toSatisfy((at) => at >= started + 360_000) },
      { name: "primary", usedPercent: 12.5, resetsAt: 1_900_000_000_000 },
    ]);
  });

  it.each([
    ["comments, pings and [DONE]", { raw: [": hi\n\ndata: ping\n\n", ...frames({ text: "ok" }), "data: [DONE]\n\n"] }],
    ["a byte order mark", { raw: `\uFEFF${frames({ text: "ok" }).at(-1).replace(/^.*\n/, "")}`, chunkBytes: 2 }],
    ["no blank line at the end", { raw: frames({ text: "ok" }).join("").trimEnd() }],
    ["damage after the end", { raw: `${frames({ text: "ok" }).join("")}data: {"\n\n`, ending: "cut" }],
    ["a socket that stays open", { text: "ok", ending: "hang" }],
    [
      "the type in the event line only",
      { raw: frames({ text: "ok" }).at(-1).replace('"type":"response.completed",', "") },
    ],
    [
      "a whole response instead of a stream",
      { body: scriptedEvents({ text: "ok" }, { body: {}, raw: "" }, 0).at(-1).response },
    ],
  ])("succeeds once with %s", async (_, reply) => {
    const { client } = await serve([reply]);
    expect(await run(client)).toMatchObject({ text: "ok", items: [{}], retries: [], error: undefined });
  });

  it("takes 5 MB of arguments, and refuses an event over 64 MiB", async () => {
    const input = "é".repeat(2_500_000);
    const events = [
      { type: "response.completed", response: { output: [{ type: "custom_tool_call", name: "f", input }] } },
    ];
    const endless = ["data: ", ...Array(65).fill(Buffer.alloc(1 << 20, "x"))];
    const { client } = await serve([
      { events, chunkBytes: 4001 },
      { raw: endless, ending: "hang" },
    ]);
    expect((await run(client)).items[0].input === input).toBe(true);
    expect(await run(client)).toMatchObject({ error: { code: "event_too_large" }, retries: [] });
  });
});

describe("retries", () => {
  const partial = { text: "lost", calls: [{ name: "f" }], stopAfter: -1 };

  it.each([
    ["an end before completed", partial, "stream_interrupted"],
    ["a reset in the stream", { ...partial, ending: "cut" }, "stream_interrupted"],
    ["a reset before the headers", { stopAfter: 0, ending: "cut" }, "connection"],
    ["[DONE] before completed", { raw: "data: [DONE]\n\n", ending: "hang" }, "stream_interrupted"],
    ["an empty body", { raw: "" }, "stream_interrupted"],
    ["a garbled event", { raw: ['data: {"type":"respo\n\n', ...frames({ text: "lost" })] }, "malformed_stream"],
    ["a 429", { status: 429 }, "rate_limited"],
    ["a 502", { status: 502 }, "server_error"],
  ])("follow %s, with the same bytes and nothing kept", async (_, reply, code) => {
    const { server, client } = await serve([reply, "kept"]);
    const outcome = await run(client);
    expect(outcome).toMatchObject({ text: "kept", items: [{ type: "assistant_message" }] });
    expect(outcome.retries).toMatchObject([{ attempt: 1, maxAttempts: 5, error: { code } }]);
    expect(server.requests[1].raw).toBe(server.requests[0].raw);
  });

  it.each([0, -1])("follow silence after %i events, and say how to wait longer", async (stopAfter) => {
    const { client } = await serve(() => ({ text: "a", stopAfter, ending: "hang" }), {
      idleTimeoutMs: 30,
      maxRetries: 1,
    });
    const { error, retries } = await run(client);
    expect([error.code, retries.length]).toEqual(["timeout", 1]);
    expect(error.hint).toContain("stream_idle_timeout_ms");
  });

  it("share one budget, and back off", async () => {
    const { server, client } = await serve((_, index) => (index % 2 ? partial : { status: 500 }), { retryDelayMs: 10 });
    const { retries, error } = await run(client);
    expect([server.requests.length, error.code]).toEqual([6, "stream_interrupted"]);
    for (const [at, { delayMs }] of retries.entries()) expect(Math.abs(delayMs / 2 ** at - 10)).toBeLessThanOrEqual(1);
  });

  it.each([
    [{ headers: { "retry-after": "20" } }, 20_000, 22_000],
    [{ headers: { "retry-after": "20", "retry-after-ms": "1000" } }, 1000, 1100],
    [{ headers: { "retry-after": new Date(0).toUTCString().replace("1970", "2001") } }, 0, 0],
    [{ body: { error: { message: "Please try again in 1m1.5s." } } }, 61_500, 67_650],
  ])("wait as the server asks in %j, and can be cancelled meanwhile", async (reply, least, most) => {
    const { client } = await serve([{ status: 429, ...reply }]);
    const stop = new AbortController();
    const stream = client.stream(request(), stop.signal);
    expect((await stream.next()).value.delayMs).toSatisfy((ms) => ms >= least && ms <= most);
    const waiting = stream.next();
    stop.abort();
    await expect(waiting).rejects.toMatchObject({ code: "cancelled" });
  });

  it.each([{ status: 401 }, { status: 404 }, { status: 429, headers: { "retry-after": "3600" } }, { incomplete: "x" }])(
    "do not follow %j",
    async (reply) => {
      const { server, client } = await serve([reply, "unused"]);
      expect([(await run(client)).completed, server.requests.length]).toEqual([undefined, 1]);
    },
  );

  it("follow a closed port only when the server had been there", async () => {
    const known = await serve(["a"], { maxRetries: 1 });
    const unknown = await serve([], { baseUrl: known.server.baseUrl });
    await run(known.client);
    await known.server.close();
    expect(await run(known.client)).toMatchObject({ error: { code: "connection" }, retries: [{}] });
    const { error, retries } = await run(unknown.client);
    expect([error.code, retries]).toEqual(["connection", []]);
    expect(error.message).toContain(`${known.server.baseUrl}/responses`);
  });
});

describe("cancelling frees the connection", () => {
  it.each([0, 4])("while waiting after %i events", async (stopAfter) => {
    const { server, client } = await serve([{ text: "a b", stopAfter, ending: "hang" }]);
    const stop = new AbortController();
    const outcome = run(client, request(), stop.signal);
    await until(() => expect(server.requests).toHaveLength(1));
    stop.abort();
    expect(await outcome).toMatchObject({ error: { code: "cancelled" }, retries: [] });
    await until(() => expect(server.openSockets).toBe(0));
    expect(getEventListeners(stop.signal, "abort")).toEqual([]);
  });

  it("when the reader leaves the loop", async () => {
    const { server, client } = await serve([{ text: "a b", stopAfter: 4, ending: "hang" }]);
    for await (const event of client.stream(request(), new AbortController().signal)) if (event.text === "a") break;
    await until(() => expect(server.openSockets).toBe(0));
  });

  it("when the provider is closed", async () => {
    const { server, provider, client } = await serve([{ stopAfter: 1, ending: "hang" }]);
    const outcome = run(client);
    await until(() => expect(server.requests).toHaveLength(1));
    provider.close();
    expect([(await outcome).error.code, (await run(client)).error.code]).toEqual(["cancelled", "cancelled"]);
    await until(() => expect(server.openSockets).toBe(0));
  });
});
