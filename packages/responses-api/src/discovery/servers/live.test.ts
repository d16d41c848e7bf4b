import { describeWith } from "@windlass/test-support/needs";
import { startLlamaServer, startOllama } from "@windlass/test-support/real-servers";
import { expect, it, onTestFinished } from "vitest";
import { asking, sourceAt } from "../discovery.fixture.ts";
import { findLocalServer } from "../local-server.ts";

describeWith(["llama-server"], "real llama.cpp", () => {
  it("is found, and gives the served window", async () => {
    const { baseUrl, model, close } = await startLlamaServer({ context: 8192 });
    onTestFinished(close);
    expect(await findLocalServer({ candidates: [baseUrl] })).toEqual({ kind: "llamacpp", baseUrl, models: [model] });
    expect(await sourceAt(baseUrl).describeModel(model, asking)).toMatchObject({
      context_window: 8192,
      input_modalities: ["text"],
      supports_tools: true,
    });
  });
});

describeWith(["ollama"], "real Ollama", () => {
  async function start() {
    const { baseUrl, close } = await startOllama({ context: 6144 });
    onTestFinished(close);
    const post = async (path: string, body: object) => {
      const reply = await fetch(new URL(path, baseUrl), { method: "POST", body: JSON.stringify(body) });
      expect(reply.status, await reply.text()).toBe(200);
    };
    const source = sourceAt(baseUrl);
    const windowOf = async (slug: string) => (await source.describeModel(slug, asking))?.context_window;
    return { baseUrl, post, windowOf };
  }

  it("is found through OLLAMA_HOST, and loads the model to give the served window", async () => {
    const { baseUrl, windowOf } = await start();
    const found = await findLocalServer({ only: "ollama", env: { OLLAMA_HOST: new URL(baseUrl).host } });
    expect(found).toEqual({ kind: "ollama", baseUrl, models: ["tiny:latest"] });
    for (const slug of ["tiny", "tiny:latest", "Tiny"]) expect(await windowOf(slug)).toBe(6144);
    expect(await windowOf("absent")).toBeUndefined();
  });

  it("gives the window that a turn gets, not one that another client loaded", async () => {
    const { post, windowOf } = await start();
    await post("/api/generate", { model: "tiny", options: { num_ctx: 16_384 } });
    expect(await windowOf("tiny")).toBe(6144);
  });

  it("gives the window of a copy that shares a runner, and of a variant with its own", async () => {
    const { post, windowOf } = await start();
    await post("/api/copy", { source: "tiny", destination: "copy" });
    await post("/api/create", { from: "tiny", model: "wide", parameters: { num_ctx: 12_288 }, stream: false });
    expect([await windowOf("tiny"), await windowOf("copy"), await windowOf("wide")]).toEqual([6144, 6144, 12_288]);
  });
});
