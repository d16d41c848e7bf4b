import { describeWith } from "@windlass/test-support/needs";
import { startLlamaServer } from "@windlass/test-support/real-servers";
import { describe, expect, it, onTestFinished } from "vitest";
import { createProvider } from "../index.ts";
import * as f from "../requests.fixture.ts";

const refusal = (message, fields = {}, status = 400) => ({ status, body: { error: { message, ...fields } } });
const rich = f.request({ model: f.richModel, tools: [f.readFile, f.patch], cacheKey: "k" });

/** A server with OpenAI's capabilities that refuses each request whose JSON holds `text`. */
function refusing(text, reply, options = {}) {
  return f.serve(({ raw }) => (String(raw).includes(text) ? reply : "ok"), {
    builtIn: true,
    maxRetries: 0,
    ...options,
  });
}

describe("a field that the server refuses by name", () => {
  it.each([
    ["parallel_tool_calls", "Unsupported parameter: 'parallel_tool_calls' is not supported with this model."],
    ["parallel_tool_calls", "Parallel tool calls are not supported."],
    [
      "tool_choice",
      "litellm.UnsupportedParamsError: bedrock does not support parameters: ['tool_choice'], for model=x",
    ],
    ["reasoning", "litellm.UnsupportedParamsError: ollama does not support parameters: ['reasoning_effort']", "effort"],
    ["store", 'Invalid JSON payload received. Unknown name "store": Cannot find field.'],
    ["store", "body.store: Extra inputs are not permitted"],
    ["include", "property 'include' is unsupported"],
    ["prompt_cache_key", "Unrecognized request argument supplied: prompt_cache_key"],
    ["strict", "tools.0.strict: Extra inputs are not permitted"],
    ["effort", '"qwen" does not support thinking'],
  ])("is dropped and remembered: %s, from %s", async (name, message, sent = name) => {
    const { server, client } = await refusing(`"${sent}":`, refusal(message));
    const first = await f.run(client, rich);
    expect(first).toMatchObject({ text: "ok", retries: [], warnings: [expect.stringContaining("now leaves out")] });
    expect(await f.run(client, rich)).toMatchObject({ text: "ok", warnings: [] });
    expect(server.requests).toHaveLength(3);
  });

  it("can be named in `param` alone, and leaves its neighbours and other models alone", async () => {
    const reply = refusal("Your organization must be verified to do this.", { param: "reasoning.summary" });
    const { server, client, provider } = await refusing('"summary":', reply);
    await f.run(client, rich);
    expect(server.requests[1].body).toEqual({ ...server.requests[0].body, reasoning: { effort: "low" } });
    expect(provider.explain(rich).decisions).toContainEqual({
      subject: "reasoning.summary",
      sent: false,
      reason: "the server refused it",
    });
    expect(provider.explain({ ...rich, model: { ...f.richModel, slug: "other" } }).body.reasoning.summary).toBe("auto");
  });

  it("is not remembered when the request fails without it too", async () => {
    const { server, client, provider } = await refusing("", refusal("Unknown parameter: 'store'."));
    expect((await f.run(client, rich)).error.code).toBe("invalid_request");
    expect([server.requests.length, provider.explain(rich).body.store]).toEqual([2, false]);
  });

  it.each([
    [refusal("Unsupported value: 'xhigh' is not supported with this model.", { param: "reasoning.effort" })],
    [refusal("Unsupported parameter: 'temperature'")],
    [refusal("Unknown parameter: 'instructions'")],
    [refusal("Unknown error: the text does not include a store")],
    [refusal("Unknown parameter: 'store'", {}, 503)],
  ])("stays when that would hide a mistake, or cannot help: %j", async (reply) => {
    const { server, client } = await refusing("", reply, { extraBody: { temperature: 0 } });
    expect((await f.run(client, { ...rich, reasoningEffort: "xhigh" })).error.message).toContain(
      reply.body.error.message,
    );
    expect(server.requests).toHaveLength(1);
  });
});

describe("other refusals of a request's form", () => {
  const developer = { ...f.user("Rules"), role: "developer" };
  const pictured = { ...f.user(""), content: [f.IMAGE] };
  const schema = { type: "object", properties: { a: { type: "string", pattern: "\\d", format: "uri" } } };
  const checked = [{ ...f.readFile, parameters: schema }];

  it.each([
    [
      '"developer"',
      "Invalid value: 'developer'. Supported values are: 'user'",
      { input: [developer] },
      "developer_role",
    ],
    ['"custom"', "Invalid value: 'custom'.", {}, "freeform_tools"],
    ["input_image", "This model does not support images", { input: [pictured] }, "images"],
    ['"format"', "Invalid schema for function 'read_file': 'uri' is not a valid format.", { tools: checked }, "format"],
    ['"pattern"', "Failed to parse grammar", { tools: checked }, "pattern"],
  ])("are worked around: %s, from %s", async (text, message, fields, learnt) => {
    const { server, client } = await refusing(text, refusal(message));
    expect(await f.run(client, { ...rich, ...fields })).toMatchObject({ warnings: [expect.stringContaining(learnt)] });
    expect((await f.run(client, { ...rich, ...fields })).text).toBe("ok");
    expect(server.requests).toHaveLength(3);
  });

  it("puts a filler between two messages of one speaker", async () => {
    const { server, client } = await f.serve([refusal("Jinja Exception: roles must alternate", {}, 500), "ok"]);
    expect((await f.run(client, f.request({ input: [f.user("a"), f.user("b")] }))).text).toBe("ok");
    expect(server.requests[1].body.input.map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
  });

  it("stops sending a server's own reasoning back", async () => {
    const reply = refusal("unknown input item type: reasoning");
    const { client, provider } = await refusing("Hmm", reply, {
      builtIn: false,
      capabilities: { raw_reasoning: true },
    });
    const thought = { type: "reasoning", origin: provider.id, summary: [], raw: ["Hmm"] };
    const input = [f.user("a"), thought, f.call("c", { origin: provider.id }), f.result("c")];
    expect(await f.run(client, f.request({ input }))).toMatchObject({
      text: "ok",
      warnings: [expect.stringContaining("turns off raw_reasoning")],
    });
  });

  it("are read from the store by a later provider, but for images", async () => {
    const store = new Map();
    const replies = [refusal("Unknown parameter: 'store'"), refusal("images are not supported"), "ok"];
    const { server, provider, client } = await f.serve(replies);
    const later = createProvider({ baseUrl: server.baseUrl });
    for (const { modelSource } of [provider, later]) modelSource.keepWorkaroundsIn(store);
    const request = f.request({ input: [pictured] });
    expect((await f.run(client, request)).text).toBe("ok");
    const { store: _, ...rest } = server.requests[0].body;
    expect(later.explain(request).body).toEqual(rest);
  });
});

describeWith(["llama-server"], "a real llama.cpp", () => {
  it("takes tools whose patterns its grammar cannot hold", async () => {
    const server = await startLlamaServer({ context: 4096 });
    onTestFinished(server.close);
    for (const pattern of ["[a-z]+", "^\\d+$", "^(?!x)\\w+$"]) {
      const { client } = createProvider({ baseUrl: server.baseUrl, maxRetries: 0 });
      const parameters = { type: "object", properties: { path: { type: "string", pattern } }, required: ["path"] };
      const request = f.request({
        model: { ...f.plainModel, slug: server.model },
        tools: [{ ...f.readFile, parameters }],
      });
      expect((await f.run(client, request)).error).toBeUndefined();
    }
  });
});
