import { PROVIDER_PRESETS } from "@windlass/responses-api";
import { describe, expect, it } from "vitest";
import { cleanEnv, open, serve, settingsOf } from "../sdk.fixture.ts";
import { resolveSettings } from "../settings/resolve.ts";
import { connect } from "./connect.ts";

const KEYS = Object.fromEntries(PROVIDER_PRESETS.map(({ id, envKey }) => [envKey, `made-up-key-of-${id}-1`]));

/** Where a session would go, and with what. Nothing is sent. */
async function destination(options, toml = "", env = KEYS) {
  const { baseUrl, wire, key, capabilities } = await connect(
    options,
    resolveSettings({ settings: await settingsOf(toml, env) }),
  );
  return { baseUrl, wire: wire.name, key: key.source, missing: key.missing?.message, capabilities };
}

describe("a preset", () => {
  it.each(PROVIDER_PRESETS)(
    "$id needs only its key, by its id or its host",
    async ({ id, baseUrl, wire, envKey, capabilities }) => {
      for (const options of [{ provider: id }, { baseUrl }]) {
        expect(await destination(options)).toMatchObject({ baseUrl, wire, key: envKey, capabilities });
      }
      expect((await destination({ provider: id }, "", {})).missing).toContain(envKey);
    },
  );

  it.each(PROVIDER_PRESETS)(
    "$id runs a tool turn on its default model, and keeps its key from another host",
    async (preset) => {
      const server = await serve([{ calls: [{ name: "exec_command", arguments: { cmd: "true" } }] }, "Done."]);
      const toml = `model = "gpt-5.5"\nmodel_providers.${preset.id}.base_url = "${server.baseUrl}"`;
      const session = await open({ settings: await settingsOf(toml, KEYS), provider: preset.id });
      expect((await session.run("Hi")).text).toBe("Done.");
      expect(server.requests[1]).toMatchObject({ wire: preset.wire, body: { model: preset.model } });
      expect(JSON.stringify([server.requests, server.otherRequests])).not.toContain("made-up-key");
    },
  );

  it.each([
    "http://api.anthropic.com/v1",
    "https://api.anthropic.com.example.test/v1",
    "https://api.anthropic.com:8443/v1",
  ])("gives no key to %s", async (baseUrl) =>
    expect(await destination({ baseUrl })).toMatchObject({ key: undefined, wire: "responses" }),
  );

  it.each([
    ["claude-sonnet-5", "adaptive"],
    ["claude-haiku-4-5", "enabled"],
  ])("asks %s for %s thinking in the first request", async (model, type) => {
    const server = await serve();
    await (await open({ baseUrl: server.baseUrl, wire: "messages", model, reasoningEffort: "low" })).run("Hi");
    expect(server.requests[0].body.thinking.type).toBe(type);
  });

  it.each([
    ["xai", "grok-4.7", "prompt_cache_key"],
    ["openrouter", "anthropic/claude-sonnet-4.5", "cache_control"],
  ])("%s gets what caches the prompt of %s", async (provider, model, field) => {
    const server = await serve();
    const settings = await settingsOf(`model_providers.${provider}.base_url = "${server.baseUrl}"`, KEYS);
    await (await open({ settings, provider, model })).run("Hi");
    expect(server.requests[0].raw).toContain(`"${field}"`);
  });

  it("is not used merely because its key is set, but the error names the flag", async () => {
    const env = cleanEnv({ GROQ_API_KEY: "made-up" });
    await expect(open({ env })).rejects.toMatchObject({ hint: expect.stringContaining("--provider groq") });
  });
});

describe("a key", () => {
  it.each([
    ["x", 'env_key = "AZURE_OPENAI_API_KEY"'],
    ["x", 'name = "OpenAI"\nexperimental_bearer_token = "other"'],
    ["x", 'env_key = "OPENAI_API_KEY"\nenv_http_headers.api-key = "OTHER"'],
    ["azure", 'env_key = "OPENAI_API_KEY"'],
    ["openrouter", 'env_key = "MY_PROXY_KEY"'],
  ])("of %s with a misspelt base_url goes nowhere: %s", async (provider, lines) => {
    const toml = `[model_providers.${provider}]\nbase_ulr = "https://example.test"\n${lines}`;
    await expect(destination({ provider }, toml)).rejects.toThrow("has no base_url");
  });

  it.each(["", " "])("that is %j is an error, and not the host's", async (apiKey) => {
    const options = { baseUrl: "http://127.0.0.1:1/v1", apiKey, env: cleanEnv({ WINDLASS_API_KEY: "host" }) };
    await expect(open(options)).rejects.toThrow("apiKey must be a string that is not empty");
  });

  it("of OpenAI comes with the organisation and the project, which no other provider gets", async () => {
    const server = await serve();
    const env = { OPENAI_API_KEY: "k", OPENAI_ORG_ID: "org-1", OPENAI_PROJECT_ID: "proj_1" };
    await (await open({ env: cleanEnv({ ...env, OPENAI_BASE_URL: server.baseUrl }) })).run("Hi");
    await (await open({ env: cleanEnv(env), baseUrl: server.baseUrl, model: "m" })).run("Hi");
    const sent = server.requests.map(({ headers }) => [headers["openai-organization"], headers["openai-project"]]);
    expect(sent).toEqual([
      ["org-1", "proj_1"],
      [undefined, undefined],
    ]);
  });
});

it.each([
  ["responses", "responses"],
  ["chat/completions", "chat"],
  ["messages/", "messages"],
])("a base URL that ends in /%s chooses its wire", async (path, wire) => {
  expect(await destination({ baseUrl: `https://example.test/v1/${path}` })).toMatchObject({ wire });
});
