import { PROVIDER_PRESETS } from "@windlass/responses-api";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { explainModel } from "../index.ts";
import { cleanEnv, open, serve, settingsOf, warningsOf } from "../sdk.fixture.ts";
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

describe("a refusal on another wire", () => {
  const call = { reasoning: "Hm", calls: [{ name: "exec_command", arguments: { cmd: "true" } }] };
  it.each([
    [
      "chat",
      "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.",
      '"max_tokens"',
      call,
    ],
    [
      "chat",
      "'messages.2' : for 'role:assistant' the following must be satisfied[('messages.2' : property 'reasoning_content' is unsupported)]",
      '"reasoning_content"',
      call,
    ],
    ["chat", "body.stream_options: Extra inputs are not permitted", '"stream_options"', call],
    ["chat", "Invalid value for 'role': 'developer' is not supported", '"developer"', call, { developer_role: true }],
    ["messages", "adaptive thinking is not supported on this model", '"adaptive"', call],
    ["messages", "system.0.cache_control: Extra inputs are not permitted", '"cache_control"', call],
  ])("is worked around: %s, %s", async (wire, message, text, first, capabilities) => {
    const server = await serve(({ raw, history }) => {
      if (String(raw).includes(text)) return { status: 400, body: { error: { message } } };
      return history.some(({ type }) => type === "result") ? "Done." : first;
    });
    const settings = { model: "claude-sonnet-5", reasoningEffort: "low", maxOutputTokens: 9000, capabilities };
    const turn = (await open({ baseUrl: server.baseUrl, wire, ...settings })).run("Hi");
    expect(await warningsOf(turn)).toContainEqual(expect.stringContaining("The server refused"));
    expect((await turn).text).toBe("Done.");
  });

  it("that asks for reasoning_content gets it, though the model sent none", async () => {
    const message = "The reasoning_content in the thinking mode must be passed back to the API.";
    const second = ({ raw }) =>
      String(raw).includes('"reasoning_content"') ? "Done." : { status: 400, body: { error: { message } } };
    const server = await serve([{ calls: call.calls }, second, second]);
    expect((await (await open({ baseUrl: server.baseUrl, wire: "chat", model: "m" })).run("Hi")).text).toBe("Done.");
  });
});

describe.each(["responses", "chat", "messages"])("the %s wire", (wire) => {
  const table = (server, more = "") =>
    `model = "m"\nmodel_provider = "x"\n[model_providers.x]\nbase_url = "${server.baseUrl}"\nwire_api = "${wire}"\n${more}`;

  it("is chosen by the endpoint's own URL", async () => {
    const baseUrl = `https://example.test/v1/${wire === "chat" ? "chat/completions" : wire}`;
    expect(await destination({ baseUrl })).toMatchObject({ wire });
  });

  it("carries the headers and body fields of the settings and the options", async () => {
    const server = await serve();
    const settings = await settingsOf(
      `extra_body.seed = 1\n${table(server, "extra_body = { temperature = 1, a = { b = 2 } }")}`,
    );
    await (await open({ settings, headers: { "X-Team": "blue" }, extraBody: { temperature: 0.5 } })).run("Hi");
    const body = { seed: 1, temperature: 0.5, a: { b: 2 } };
    expect(server.requests[0]).toMatchObject({ wire, headers: { "x-team": "blue" }, body });
  });

  it("remembers a refused schema keyword in the next process, and explains a model with it", async () => {
    const refusal = {
      status: 400,
      body: { error: { message: "Invalid schema: additionalProperties is not supported" } },
    };
    const server = await serve(({ raw }) => (String(raw).includes('"additionalProperties"') ? refusal : "ok"));
    const settings = await settingsOf(table(server));
    expect(await warningsOf((await open({ settings })).run("Hi"))).toContainEqual(
      expect.stringContaining("now leaves out"),
    );
    expect((await (await open({ settings })).run("Hi")).text).toBe("ok");
    expect(server.requests).toHaveLength(3);
    const { requestBytes } = await explainModel("m", { settings, cwd: tempDir() });
    const fresh = await explainModel("m", { settings: await settingsOf(table(server)), cwd: tempDir() });
    expect(requestBytes).toBeLessThan(fresh.requestBytes);
  });

  it("estimates the cost from the prices in the model's table", async () => {
    const server = await serve([{ text: "ok", usage: { inputTokens: 1000, outputTokens: 100 } }]);
    const settings = await settingsOf(table(server, "[models.m]\nprices = { input = 2, output = 10 }"));
    const { usage } = await (await open({ settings })).run("Hi");
    expect(usage).toMatchObject({ cost: expect.closeTo(0.003, 9), costEstimated: true });
  });
});
