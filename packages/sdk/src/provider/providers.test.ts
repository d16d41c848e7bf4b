import { inspect } from "node:util";
import { describe, expect, it, vi } from "vitest";
import { hasProvider, listModels } from "../index.ts";
import { cleanEnv, listing, open, serve, settingsOf, toolNames, warningsOf } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const OPENAI = { OPENAI_API_KEY: "sk-openai-made-up-1" };
const custom = (server, more = "") =>
  `model = "gpt-5.5"\nmodel_provider = "mine"\n[model_providers.mine]\nbase_url = "${server.baseUrl}"\n${more}`;
const sent = (server) => inspect([server.requests, server.otherRequests], { depth: 9, maxStringLength: null });
const ollama = {
  "GET /v1/models": { body: { data: [{ id: "tiny:latest", owned_by: "library" }] } },
  "GET /api/version": { body: { version: "0.24.0" } },
  "POST /api/show": { body: { capabilities: ["completion", "tools"] } },
  "GET /api/ps": { body: { models: [{ name: "tiny:latest", model: "tiny:latest", context_length: 8192 }] } },
};

describe("keys", () => {
  it.each([
    [OPENAI, "sk-openai-made-up-1"],
    [{ ...OPENAI, CODEX_API_KEY: "sk-codex-made-up-2" }, "sk-codex-made-up-2"],
    [{ ...OPENAI, CODEX_API_KEY: " " }, "sk-openai-made-up-1"],
  ])("gives the built-in provider its key under openai_base_url", async (env, key) => {
    const server = await serve();
    const session = await open({ settings: await settingsOf(`openai_base_url = "${server.baseUrl}"`, env) });
    await session.run("Hi");
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${key}`);
    expect(session.info).toMatchObject({ provider: "openai", model: "gpt-6.3-astra", baseUrl: server.baseUrl });
  });

  it("sends the OpenAI key to no other provider", async () => {
    const server = await serve(undefined, { routes: ollama });
    const env = { ...OPENAI, OLLAMA_HOST: server.origin };
    for (const options of [
      { baseUrl: server.baseUrl, env: cleanEnv(env) },
      { oss: "ollama", env: cleanEnv(env) },
      { settings: await settingsOf('model_provider = "ollama"', env) },
      { settings: await settingsOf(custom(server, 'name = "OpenAI"\nrequires_openai_auth = true'), env) },
    ]) {
      await (await open(options)).run("Hi");
    }
    expect(server.requests).toHaveLength(4);
    expect(sent(server)).not.toContain(OPENAI.OPENAI_API_KEY);
  });

  it("signs baseUrl with apiKey, else WINDLASS_API_KEY", async () => {
    const server = await serve();
    const options = { baseUrl: server.baseUrl, model: "gpt-5.5", env: cleanEnv({ WINDLASS_API_KEY: "from-env" }) };
    await (await open(options)).run("Hi");
    await (await open({ ...options, apiKey: "given" })).run("Hi");
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer from-env", "Bearer given"]);
  });

  it.each([
    ['env_key = "MINE"', "from-variable"],
    ['experimental_bearer_token = "literal"', "literal"],
    ['auth = { command = "echo", args = ["printed"] }', "printed"],
  ])("signs a custom provider with %s", async (line, token) => {
    const server = await serve();
    await (await open({ settings: await settingsOf(custom(server, line), { MINE: "from-variable" }) })).run("Hi");
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${token}`);
  });

  it("fails the turn, not the start, when env_key is not set", async () => {
    const server = await serve();
    const toml = custom(server, 'env_key = "MINE"\nenv_key_instructions = "Ask the desk."').replace(/^model .*/, "");
    const session = await open({ settings: await settingsOf(toml, { MINE: " " }) });
    await expect(session.run("Hi")).rejects.toMatchObject({
      code: "auth",
      message: expect.stringContaining("MINE"),
      hint: "Ask the desk.",
    });
    expect(server.totalSockets).toBe(0);
  });

  it("says how to set up a provider when there is none", async () => {
    const env = cleanEnv();
    await expect(open({ env })).rejects.toMatchObject({ code: "invalid_config", hint: expect.stringMatching(/--oss/) });
    expect(hasProvider({ env })).toBe(false);
    expect(hasProvider({ env: OPENAI })).toBe(true);
    expect(hasProvider({ env, oss: true })).toBe(true);
    expect(hasProvider({ settings: await settingsOf('model_provider = "x"\nmodel_providers.x = {}') })).toBe(true);
  });

  it("does not send a provider without base_url to OpenAI unless it says OpenAI", async () => {
    const table = (key) => settingsOf(`model_provider = "x"\nmodel_providers.x.env_key = "${key}"`);
    await expect(open({ settings: await table("OTHER_KEY") })).rejects.toThrow("has no base_url");
    expect((await open({ settings: await table("OPENAI_API_KEY") })).info.baseUrl).toBe("https://api.openai.com/v1");
  });
});

describe("provider settings", () => {
  it("sends headers and query parameters", async () => {
    const server = await serve();
    const lines = `http_headers.X-A = "a"\nenv_http_headers = { X-B = "B", X-C = "UNSET" }\nquery_params.v = "1"`;
    await (await open({ settings: await settingsOf(custom(server, lines), { B: "b" }) })).run("Hi");
    expect(server.requests[0]).toMatchObject({ headers: { "x-a": "a", "x-b": "b" }, query: { v: "1" } });
    expect(server.requests[0].headers).not.toHaveProperty("x-c");
  });

  it.each([
    ["request_max_retries = 2\nstream_max_retries = 1", [], 3],
    ["stream_max_retries = 0", ["request_max_retries=4"], 1],
    ["", ["request_max_retries=1"], 2],
  ])("has one retry budget with %j and %j", async (lines, overrides, requests) => {
    const server = await serve(() => ({ status: 503, body: "busy", headers: { "retry-after-ms": "1" } }));
    const session = await open({ settings: await settingsOf(custom(server, lines), {}, overrides) });
    await expect(session.run("Hi")).rejects.toMatchObject({ code: "server_error" });
    expect(server.requests).toHaveLength(requests);
  });

  it("gives baseUrl the top-level timeout", async () => {
    const server = await serve(() => new Promise(() => {}));
    const settings = await settingsOf("stream_idle_timeout_ms = 50\nstream_max_retries = 0");
    const session = await open({ settings, baseUrl: server.baseUrl, model: "gpt-5.5" });
    await expect(session.run("Hi")).rejects.toMatchObject({ code: "timeout" });
  });

  it("raises a custom provider's capabilities and lowers the built-in one's", async () => {
    const server = await serve();
    const raised = custom(server, "store = true\ncapabilities.web_search = true");
    const lowered = `model = "gpt-5.5"\nopenai_base_url = "${server.baseUrl}"\n[model_providers.openai.capabilities]\nweb_search = false`;
    for (const toml of [raised, lowered]) await (await open({ settings: await settingsOf(toml) })).run("Hi");
    expect(server.requests.map((request) => [request.body.store, toolNames(request).includes("web_search")])).toEqual([
      [true, true],
      [false, false],
    ]);
  });
});

describe("the model", () => {
  it("defaults to one that the server lists, with its window", async () => {
    const server = await serve(undefined, { routes: listing("served", 8192) });
    const session = await open({ baseUrl: server.baseUrl });
    expect(session.model).toMatchObject({ slug: "served", context_window: 8192 });
    expect((await session.listModels()).map(({ model }) => model)).toEqual(["served"]);
    expect(await listModels({ baseUrl: server.baseUrl })).toEqual(await session.listModels());
  });

  it("is a clear error when the server lists none, and no socket stays open", async () => {
    const server = await serve();
    await expect(open({ baseUrl: server.baseUrl })).rejects.toMatchObject({
      message: `No model is chosen, and ${server.baseUrl} lists none.`,
      hint: expect.stringContaining("-m"),
    });
    await vi.waitFor(() => expect(server.openSockets).toBe(0), { timeout: 3000 });
  });

  it("on a local server is not the standing default of another provider", async () => {
    const server = await serve(undefined, { routes: ollama });
    const pick = async (overrides) => {
      const settings = await settingsOf('model = "gpt-5.5"', { OLLAMA_HOST: server.origin }, overrides);
      return (await open({ settings, oss: "ollama" })).info;
    };
    expect(await pick([])).toMatchObject({ provider: "ollama", model: "tiny:latest" });
    expect(await pick(["model=tiny"])).toMatchObject({ model: "tiny" });
  });

  it("says how to start a local server that is not there", async () => {
    const server = await serve();
    await expect(open({ oss: "ollama", env: cleanEnv({ OLLAMA_HOST: server.origin }) })).rejects.toMatchObject({
      hint: expect.stringContaining("ollama serve"),
    });
  });

  it("takes the user's table and overrides", async () => {
    const settings = await settingsOf(
      'model = "mine"\ntool_output_token_limit = 100\ninstructions = "Be brief."\n[models.mine]\ncontext_window = 9000',
    );
    const client = createScriptedClient(["ok"]);
    await (await open({ settings, client })).run("Hi");
    expect(client.requests[0]).toMatchObject({
      instructions: "Be brief.",
      model: { slug: "mine", context_window: 9000, truncation_policy: { limit: 400 } },
    });
  });

  it("keeps a window that a refusal taught for the next session", async () => {
    const overflow = { error: { type: "exceed_context_size_error", message: "too long", n_ctx: 24_000 } };
    const server = await serve([{ status: 400, body: overflow }, "ok", "ok"]);
    const settings = await settingsOf(custom(server));
    await (await open({ settings })).run("Hi").catch(() => {});
    expect((await open({ settings })).model.context_window).toBe(24_000);
  });

  it("reports the warnings of the settings and of the look-up in the first turn only", async () => {
    const server = await serve(undefined, { routes: listing("gpt-5.5", 32_768) });
    const session = await open({
      settings: await settingsOf(`modle = 1\nmodel_context_window = 99999\n${custom(server)}`),
    });
    expect(await warningsOf(session.run("One"))).toEqual([
      expect.stringContaining("modle"),
      expect.stringContaining("32768"),
    ]);
    expect(await warningsOf(session.run("Two"))).toEqual([]);
  });

  it("stops looking when the signal aborts", async () => {
    const controller = new AbortController();
    const hang = () => new Promise(() => controller.abort());
    const server = await serve(undefined, { routes: { "GET /v1/models": hang } });
    await expect(open({ baseUrl: server.baseUrl, signal: controller.signal })).rejects.toMatchObject({
      code: "cancelled",
    });
  });
});
