import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createResponsesClient } from "../index.ts";
import { request, run, serve } from "../requests.fixture.ts";
import { sseFrame } from "../testing/index.ts";
import { runInOwnProcess } from "./own-process.fixture.ts";

describe("connections", () => {
  it("are reused from step to step", async () => {
    const { server, client } = await serve(() => "a");
    for (let step = 0; step < 20; step++) expect((await run(client)).text).toBe("a");
    expect(server.totalSockets).toBe(1);
  });

  it("are reused when the stream's end comes after its last event", async () => {
    const { server, client } = await serve(() => ({ text: "a", ending: "hang" }));
    const requested = once(server.httpServer, "request");
    await run(client);
    const next = run(client);
    (await requested)[1].end();
    expect([(await next).text, server.totalSockets]).toEqual(["a", 1]);
    await vi.waitFor(() => expect(server.openSockets).toBe(0), 30_000);
  });

  it("serve many readers at once, while another waits for a silent server", async () => {
    const silent = await serve([{ stopAfter: 1, ending: "hang" }]);
    const { client } = await serve(() => "a");
    const stop = new AbortController();
    const waiting = run(silent.client, request(), stop.signal);
    await once(silent.server.httpServer, "request");
    const answers = await Promise.all(Array.from({ length: 30 }, async () => (await run(client)).text));
    expect(answers.join("")).toBe("a".repeat(30));
    stop.abort();
    expect((await waiting).error.code).toBe("cancelled");
    expect((await run(client)).text).toBe("a");
  });

  it("cost no visible failure when the server has dropped them", async () => {
    const { server, client } = await serve(["a", "b", { stopAfter: 0, ending: "cut" }, "c"], { maxRetries: 0 });
    await run(client);
    server.httpServer.closeIdleConnections();
    expect([(await run(client)).text, (await run(client)).text]).toEqual(["b", "c"]);
  });

  it("keep no pile of dead sockets when the server closes each one", async () => {
    const warned = vi.fn();
    process.on("warning", warned);
    const frame = sseFrame({ type: "response.completed", response: { id: "r", status: "completed", output: [] } });
    const server = createHttpServer((_request, response) => {
      response.writeHead(200, { "content-type": "text/event-stream", connection: "close" }).end(frame);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      process.off("warning", warned);
      server.close();
    });
    const client = createResponsesClient({ baseUrl: `http://127.0.0.1:${server.address().port}/v1` });
    for (let step = 0; step < 25; step++) await run(client);
    expect(warned).not.toHaveBeenCalled();
  });

  it("do not keep a process alive, nor set its global dispatcher", async () => {
    const { server } = await serve(["a"]);
    server.httpServer.keepAliveTimeout = 0;
    expect(await runInOwnProcess({ baseUrl: server.baseUrl })).toEqual({ last: "completed", globalDispatcher: false });
  });

  it("stop reading for a slow reader, whose time is not the server's silence", async () => {
    const delta = Buffer.from(sseFrame({ type: "response.output_text.delta", delta: "x".repeat(1 << 16) }));
    const raw = [...Array(800).fill(delta), sseFrame({ type: "response.completed" })];
    const { server, client } = await serve([{ raw }], { idleTimeoutMs: 1500, maxRetries: 0 });
    const connected = once(server.httpServer, "connection");
    let length = 0;
    for await (const event of client.stream(request(), new AbortController().signal)) {
      if (length === 0) {
        await sleep(1700);
        expect((await connected)[0].bytesWritten).toBeLessThan(400 * delta.length);
      }
      length += event.text?.length ?? 0;
    }
    expect(length).toBe(800 << 16);
  });

  it.each(["timeout", "cancelled"])("that never finish connecting are closed: %s", async (code) => {
    const stop = new AbortController();
    let closed = false;
    const silent = createServer((socket) => {
      socket.resume().on("error", () => {});
      socket.on("close", () => {
        closed = true;
      });
      if (code === "cancelled") stop.abort();
    });
    await new Promise((resolve) => silent.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => silent.close());
    const baseUrl = `https://127.0.0.1:${silent.address().port}/v1`;
    const { client } = await serve([], {
      baseUrl,
      maxRetries: 0,
      ...(code === "timeout" && { connectTimeoutMs: 500 }),
    });
    expect((await run(client, request(), stop.signal)).error.code).toBe(code);
    await vi.waitUntil(() => closed, 30_000);
  });
});
