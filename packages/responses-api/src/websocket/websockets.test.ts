import { describe, expect, it, onTestFinished, vi } from "vitest";
import { WebSocketServer } from "ws";
import * as f from "../requests.fixture.ts";
import { scriptedEvents } from "../testing/index.ts";
import { runInOwnProcess } from "../transport/own-process.fixture.ts";

const { run, request } = f;
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });
const overHttp = (options) =>
  f.serve(() => "over HTTP", {
    apiKey: f.KEY,
    ...options,
    capabilities: { websockets: true, ...options?.capabilities },
  });

/** Each reply is a scripted response, or a function that is given the socket. */
async function serveSockets(replies, options) {
  const served = await overHttp(options);
  const frames = [];
  const handshakes = [];
  new WebSocketServer({ server: served.server.httpServer, perMessageDeflate: true }).on(
    "connection",
    (socket, handshake) => {
      handshakes.push(handshake);
      socket.on("error", () => {});
      socket.on("message", (data) => {
        const body = JSON.parse(data);
        const index = frames.push(body) - 1;
        const reply = replies[index];
        if (typeof reply === "function") return reply(socket);
        const events = scriptedEvents(reply, { body, raw: "" }, index).slice(0, reply.stopAfter);
        for (const event of events) socket.send(JSON.stringify(event));
      });
    },
  );
  return { ...served, frames, handshakes };
}

const calling = { reasoning: "Hm", calls: [{ name: "read_file", callId: "call_0" }] };
const next = (sent, { items }, fields) => ({
  ...sent,
  input: [...sent.input, ...items, f.result("call_0")],
  ...fields,
});

describe("the WebSocket transport", () => {
  it("sends the HTTP body first, and then only new items on the same socket", async () => {
    const { server, provider, client, frames, handshakes } = await serveSockets([calling, calling, { text: "Done" }], {
      queryParams: { v: "1" },
    });
    const first = request({ tools: [f.readFile] });
    const second = next(first, await run(client, first));
    expect((await run(client, next(second, await run(client, second)))).text).toBe("Done");
    expect(frames[0]).toEqual({ type: "response.create", ...provider.explain(first).body });
    const input = [{ type: "function_call_output", call_id: "call_0", output: "ok" }];
    expect(frames.slice(1)).toEqual([0, 1].map((at) => ({ ...frames[0], previous_response_id: `resp_${at}`, input })));
    expect(handshakes).toMatchObject([
      { url: "/v1/responses?v=1", headers: { authorization: `Bearer ${f.KEY}`, "openai-beta": expect.any(String) } },
    ]);
    expect(server.requests).toEqual([]);
  });

  it.each([{ maxOutputTokens: 999 }, { instructions: "Other" }, { input: [f.user("Compacted")] }])(
    "sends everything after a change: %j",
    async (change) => {
      const { provider, client, frames } = await serveSockets([calling, {}]);
      const second = next(request(), await run(client), change);
      await run(client, second);
      expect(frames[1]).toEqual({ type: "response.create", ...provider.explain(second).body });
    },
  );

  it.each([
    [
      "forgets the response",
      (socket) => socket.send('{"type":"error","error":{"code":"previous_response_not_found"}}'),
    ],
    ["closes the socket", (socket) => socket.terminate()],
  ])("starts afresh, with no visible failure, when the server %s", async (_, reply) => {
    const { client, frames, handshakes } = await serveSockets([calling, reply, { text: "Done" }]);
    expect(await run(client, next(request(), await run(client)))).toMatchObject({ text: "Done", retries: [] });
    expect([frames[2].previous_response_id, frames[2].input.length, handshakes.length]).toEqual([undefined, 4, 2]);
  });

  it("retries a broken stream, and explains an error frame", async () => {
    const cut = (socket) => socket.send('{"type":"response.output_text.delta","delta":"a"}', () => socket.close());
    const refuse = (socket) => socket.send(JSON.stringify({ type: "error", status: 401, error: { message: f.KEY } }));
    const { error, retries } = await run((await serveSockets([cut, refuse])).client);
    expect(retries).toMatchObject([{ error: { code: "stream_interrupted" } }]);
    expect(error).toMatchObject({ code: "auth", message: expect.stringContaining("[secret]") });
  });

  it("times out on silence, and refuses an event over the limit", async () => {
    const silent = await serveSockets([() => {}], { idleTimeoutMs: 30, maxRetries: 0 });
    expect((await run(silent.client)).error.code).toBe("timeout");
    const loud = await serveSockets([
      (socket) => socket.send(Buffer.alloc(65 << 20, "x"), { binary: false, compress: false }),
    ]);
    expect((await run(loud.client)).error.code).toBe("event_too_large");
  });

  it("flags the Lite form in each frame", async () => {
    const { client, frames } = await serveSockets([{}], { capabilities: { responses_lite: true } });
    await run(client, request({ model: { ...f.plainModel, use_responses_lite: true } }));
    expect(frames[0].client_metadata).toEqual({ ws_request_header_x_openai_internal_codex_responses_lite: "true" });
  });

  it.each([
    ["refused", (socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n"), {}, "426"],
    ["never answered", (socket) => socket.resume(), { websocketConnectTimeoutMs: 500 }, "Could not connect"],
  ])(
    "uses HTTP when the upgrade is %s, and tries again after longer and longer pauses",
    async (_, answer, options, words) => {
      const { server, client } = await overHttp(options);
      let upgrades = 0;
      server.httpServer.on("upgrade", (_, socket) => ++upgrades && answer(socket.on("error", () => {})));
      expect(await run(client)).toMatchObject({
        text: "over HTTP",
        retries: [],
        warnings: [expect.stringContaining(words)],
      });
      expect([(await run(client)).warnings, upgrades]).toEqual([[], 1]);
      vi.useFakeTimers({ toFake: ["Date"] });
      onTestFinished(() => void vi.useRealTimers());
      for (const expected of [2, 2, 3]) {
        vi.setSystemTime(Date.now() + 61_000);
        expect([(await run(client)).warnings, upgrades]).toEqual([[], expected]);
      }
    },
  );

  it("closes the socket on cancelling, and an idle one with the provider", async () => {
    const { server, provider, client, frames } = await serveSockets([{ text: "a", stopAfter: -1 }, {}]);
    const stop = new AbortController();
    const outcome = run(client, request(), stop.signal);
    await until(() => expect(frames).toHaveLength(1));
    stop.abort();
    expect((await outcome).error.code).toBe("cancelled");
    await until(() => expect(server.openSockets).toBe(0));
    expect((await run(client)).completed).toBeDefined();
    provider.close();
    await until(() => expect(server.openSockets).toBe(0));
  });

  it("does not keep a process alive", async () => {
    const { server, frames } = await serveSockets([{ text: "a" }]);
    const { last } = await runInOwnProcess({ baseUrl: server.baseUrl, capabilities: { websockets: true } });
    expect([last, frames.length]).toEqual(["completed", 1]);
  });
});
