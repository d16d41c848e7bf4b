import { readFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, describeWith } from "@windlass/test-support/needs";
import { describe, expect, it, vi } from "vitest";
import { asking, listing, serve } from "../discovery.fixture.ts";

describe("a hosted provider's list", () => {
  it("is read in Anthropic's form, past its first page and by a model's alias", async () => {
    const [yes, no] = [{ supported: true }, { supported: false }];
    const capabilities = {
      image_input: yes,
      thinking: { ...yes, types: { adaptive: no } },
      effort: { ...no, low: no },
    };
    const entry = { id: "claude-x-20250101", type: "model", max_input_tokens: 9000, max_tokens: 800, capabilities };
    const { source } = await serve({
      "GET /v1/models": ({ query }) => ({ body: query.limit ? { data: [entry] } : { data: [], has_more: true } }),
    });
    expect(await source.describeModel("claude-x", asking)).toMatchObject({
      context_window: 9000,
      max_output_tokens: 800,
      input_modalities: ["text", "image"],
      supports_adaptive_thinking: false,
      reasoning_efforts: ["low", "medium", "high"],
    });
  });

  it("is read in Mistral's and Gemini's forms", async () => {
    const mistral = { id: "m", max_context_length: 9000, capabilities: { vision: false, function_calling: true } };
    const { source } = await serve(listing(mistral, { id: "models/gemini-x", owned_by: "google" }), {
      vendor: "mistral",
    });
    const facts = { cacheable: true, context_window: 9000, input_modalities: ["text"], supports_tools: true };
    expect(await source.describeModel("m", asking)).toMatchObject(facts);
    expect(await source.listModels(asking)).toEqual(["m", "gemini-x"]);
  });

  it("that is refused for the key is not taken as proof that there is no catalog", async () => {
    const { source } = await serve({ "GET /v1/models": { status: 401, body: "no" } });
    expect(await source.fetchCatalog(asking)).toMatchObject({ withheld: true });
  });
});

describeWith(["corpus"], "recorded model lists", () => {
  const recorded = (name: string) => ({ body: readFileSync(join(corpus, "model-lists", `${name}.json`), "utf8") });

  it("of llama.cpp describe its one model under any name", async () => {
    const { source } = await serve({
      "GET /v1/models": recorded("llamacpp-v1-models"),
      "GET /props": recorded("llamacpp-props"),
    });
    expect(await source.fetchCatalog(asking)).toBeUndefined();
    expect(await source.describeModel("anything", asking)).toEqual({
      server: "llama.cpp",
      parameter_count: 312_768,
      context_window: 4096,
      input_modalities: ["text"],
      supports_tools: true,
      supports_parallel_tool_calls: true,
    });
  });

  it("of Ollama give the served window, not the trained one", async () => {
    const { source } = await serve({
      "GET /v1/models": recorded("ollama-v1-models"),
      "GET /api/version": recorded("ollama-api-version"),
      "POST /api/show": recorded("ollama-api-show"),
      "GET /api/ps": recorded("ollama-api-ps"),
    });
    expect(await source.describeModel("tiny", asking)).toEqual({
      server: "Ollama",
      parameter_count: 312_768,
      context_window: 4096,
      input_modalities: ["text"],
      supports_tools: true,
      reasoning_efforts: ["none", "low", "medium", "high", "max"],
    });
  });

  it("of OpenRouter need no other request", async () => {
    const { source, paths } = await serve({ "GET /v1/models": recorded("openrouter-models-excerpt") });
    expect(await source.describeModel("qwen/qwen3.8-27b", asking)).toEqual({
      server: "OpenRouter",
      max_output_tokens: 131_072,
      prices: { input: 0.45, output: 3.2 },
      cacheable: true,
      context_window: 262_144,
      input_modalities: ["text", "image"],
      supports_tools: false,
      reasoning_efforts: ["xhigh", "medium", "low"],
    });
    expect(paths()).toEqual(["/v1/models"]);
    expect(await source.describeModel("google/gemini-3.7-flash:nitro", asking)).toMatchObject({
      context_window: 1_048_576,
      input_modalities: ["text", "image", "audio"],
      supports_tools: true,
    });
    expect(await source.describeModel("not/listed", asking)).toBeUndefined();
  });

  it("of Copilot give the prompt limit, and list only what takes Responses requests", async () => {
    const { source } = await serve({ "GET /v1/models": recorded("copilot-models-excerpt") });
    expect(await source.listModels(asking)).toEqual(["gpt-5.3-codex", "gpt-5.4-mini", "gpt-5.4"]);
    expect(await source.describeModel("gpt-5.3-codex", asking)).toEqual({
      server: "Copilot",
      cacheable: true,
      context_window: 272_000,
      input_modalities: ["text", "image"],
      supports_tools: true,
      supports_parallel_tool_calls: true,
      reasoning_efforts: ["low", "medium", "high", "xhigh"],
    });
  });

  it("of OpenAI hold no facts", async () => {
    const { source, paths } = await serve({ "GET /v1/models": recorded("openai-models-excerpt") });
    expect(await source.describeModel("gpt-5", asking)).toEqual({ server: "model list" });
    expect(paths()).toEqual(["/v1/models"]);
  });
});

describe("vLLM", () => {
  it("gives an adapter its parent's window", async () => {
    const { source } = await serve(
      listing(
        { id: "base", owned_by: "vllm", parent: null, max_model_len: 16_384 },
        { id: "lora", owned_by: "vllm", parent: "base", max_model_len: null },
      ),
    );
    for (const slug of ["base", "lora"]) {
      expect(await source.describeModel(slug, asking)).toEqual({ server: "vLLM", context_window: 16_384 });
    }
  });
});

describe("llama.cpp", () => {
  it("as a router is asked about the named model", async () => {
    const { source } = await serve({
      ...listing({ id: "a", owned_by: "llamacpp" }, { id: "org/b:Q4", owned_by: "llamacpp" }),
      "GET /props": ({ query }) => ({ body: { default_generation_settings: { n_ctx: query.model.length * 1000 } } }),
    });
    expect((await source.describeModel("org/b:Q4", asking))?.context_window).toBe(8000);
    expect(await source.describeModel("c", asking)).toBeUndefined();
  });

  it("keeps the listed window when /props fails", async () => {
    const { source } = await serve({
      ...listing({ id: "a", owned_by: "llamacpp", meta: { n_ctx: 2048, n_ctx_train: 32_768 } }),
      "GET /props": { stopAfter: 0, ending: "cut" },
    });
    expect(await source.describeModel("a", asking)).toEqual({ server: "llama.cpp", context_window: 2048 });
  });
});

describe("Ollama", () => {
  const model_info = { "general.architecture": "qwen3", "qwen3.context_length": 131_072 };
  const ollama = (shown: object) => ({
    ...listing({ id: "embed:latest" }, { id: "plain:1b" }, { id: "m:latest" }),
    "GET /api/version": { body: { version: "0.24.0" } },
    "GET /api/ps": { body: { models: [] } },
    "POST /api/generate": { status: 500, body: { error: "out of memory" } },
    "POST /api/show": ({ body }) => {
      const capabilities = { "embed:latest": ["embedding"], "plain:1b": ["completion"] }[body.model];
      return { body: { model_info, capabilities: capabilities ?? ["completion", "tools", "vision"], ...shown } };
    },
  });

  it.each([
    [{}, 4096],
    [{ parameters: "top_k 20\nnum_ctx     16384" }, 16_384],
    [{ parameters: "num_ctx 999999" }, 131_072],
    [{ remote_host: "https://example.com" }, 131_072],
  ])("with a model that does not load, and %j, has a window of %i", async (shown, context_window) => {
    const { source } = await serve(ollama(shown));
    const onLoading = vi.fn();
    expect(await source.describeModel("m", { ...asking, onLoading })).toEqual({
      server: "Ollama",
      context_window,
      input_modalities: ["text", "image"],
      supports_tools: true,
      reasoning_efforts: [],
    });
    expect(onLoading).toHaveBeenCalledOnce();
  });

  it("lists models with tools first, and no embedding model", async () => {
    const { source } = await serve(ollama({}));
    expect(await source.listModels(asking)).toEqual(["m:latest", "plain:1b"]);
  });

  it("is not assumed of another server with tagged names", async () => {
    const { source, paths } = await serve(listing({ id: "vendor.model-v1:0", context_window: 9000 }));
    expect((await source.describeModel("vendor.model-v1:0", asking))?.context_window).toBe(9000);
    expect(paths()).toEqual(["/v1/models", "/api/version"]);
  });
});

describe("LM Studio", () => {
  const list = listing(...["embed", "idle", "m", "m:2"].map((id) => ({ id, owned_by: "organization_owner" })));

  it("gives each loaded instance's window, and lists loaded models first", async () => {
    const models = [
      { key: "embed", type: "embedding", loaded_instances: [] },
      { key: "idle", loaded_instances: [], max_context_length: 32_768, capabilities: { trained_for_tool_use: false } },
      {
        key: "m",
        max_context_length: 131_072,
        loaded_instances: [
          { id: "m", config: { context_length: 4096 } },
          { id: "m:2", config: { context_length: 8192 } },
        ],
        capabilities: { vision: true, trained_for_tool_use: true, reasoning: { allowed_options: ["off", "low"] } },
      },
    ];
    const { source } = await serve({ ...list, "GET /api/v1/models": { body: { models } } });
    expect(await source.listModels(asking)).toEqual(["m", "m:2", "idle"]);
    expect(await source.describeModel("m", asking)).toEqual({
      server: "LM Studio",
      context_window: 4096,
      input_modalities: ["text", "image"],
      supports_tools: true,
      reasoning_efforts: ["low"],
    });
    expect((await source.describeModel("m:2", asking))?.context_window).toBe(8192);
    expect(await source.describeModel("idle", asking)).toEqual({ server: "LM Studio", context_window: 32_768 });
  });

  it("is read through its older API too", async () => {
    const data = [{ id: "m", type: "llm", state: "loaded", max_context_length: 32_768, loaded_context_length: 4096 }];
    const { source } = await serve({
      ...list,
      "GET /api/v1/models": { body: { error: "Unexpected endpoint or method." } },
      "GET /api/v0/models": { body: { data } },
    });
    expect(await source.describeModel("m", asking)).toMatchObject({ context_window: 4096, input_modalities: ["text"] });
  });
});

describe("LiteLLM", () => {
  it("gives what it knows, and its defaults take nothing away", async () => {
    const flags = (on: boolean) => ({ supports_vision: on, supports_function_calling: on, supports_reasoning: on });
    const data = [
      { model_group: "embed", mode: "embedding" },
      { model_group: "known", mode: "chat", max_input_tokens: 200_000, ...flags(true) },
      { model_group: "own", mode: null, max_input_tokens: null, ...flags(false) },
    ];
    const { source } = await serve({
      ...listing(...["embed", "known", "own", "openai/*"].map((id) => ({ id, owned_by: "openai" }))),
      "GET /model_group/info": { body: { data } },
    });
    expect(await source.listModels(asking)).toEqual(["known", "own"]);
    expect(await source.describeModel("known", asking)).toEqual({
      server: "LiteLLM",
      cacheable: true,
      context_window: 200_000,
      input_modalities: ["text", "image"],
      supports_tools: true,
      reasoning_efforts: ["low", "medium", "high"],
    });
    expect(await source.describeModel("own", asking)).toEqual({ server: "LiteLLM", cacheable: true });
  });
});
