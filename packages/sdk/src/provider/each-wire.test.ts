import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { defineTool, explainModel, toolOutput } from "../index.ts";
import { open, serve, settingsOf, warningsOf } from "../sdk.fixture.ts";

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

  it("stops at maxCost, and refuses it where no price is known", async () => {
    const server = await serve(() => ({
      calls: [{ name: "update_plan", arguments: {} }],
      usage: { inputTokens: 400_000, outputTokens: 1 },
    }));
    const run = async (more) =>
      (await open({ settings: await settingsOf(table(server, more)), limits: { maxCost: 1 } })).run("Hi");
    const priced = "[models.m]\ncontext_window = 9000000\nprices = { input = 1, output = 1 }";
    await expect(run(priced)).rejects.toMatchObject({ code: "cost_limit" });
    expect(server.requests).toHaveLength(3);
    await expect(run("")).rejects.toThrow("no price is known for m");
    expect(server.requests).toHaveLength(4);
  });

  it("scales down a large image from a tool", async () => {
    // A blank PNG of 9,000 by 1 pixels.
    const url =
      "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAIygAAAABAQAAAACbWDjoAAAAEklEQVR42mNgGAWjYBSMAloCAARmAAEGu8VbAAAAAElFTkSuQmCC";
    const shot = defineTool({
      name: "shot",
      description: "Shoots",
      parameters: { type: "object" },
      execute: () => toolOutput({ content: [{ type: "image", url }] }),
    });
    const server = await serve([{ calls: [{ name: "shot", arguments: {} }] }, "ok"]);
    await (await open({ settings: await settingsOf(table(server)), tools: [shot] })).run("Hi");
    const [png] = /iVBOR[^"]+/.exec(server.requests[1].raw);
    expect(Buffer.from(png, "base64").readUInt32BE(16)).toBe(2000);
  });

  it("estimates the cost from the prices in the model's table", async () => {
    const server = await serve([{ text: "ok", usage: { inputTokens: 1000, outputTokens: 100 } }]);
    const settings = await settingsOf(table(server, "[models.m]\nprices = { input = 2, output = 10 }"));
    const { usage } = await (await open({ settings })).run("Hi");
    expect(usage).toMatchObject({ cost: expect.closeTo(0.003, 9), costEstimated: true });
  });
});

describe("a refusal that history has to answer", () => {
  const refusal = (status, message, code) => ({ status, body: { error: { message, code } } });

  it("compacts a request that is larger than a rate limit, and keeps the window", async () => {
    const tooLarge = refusal(429, "Request too large on tokens per min (TPM): Limit 20000, Requested 30000.");
    const server = await serve(({ raw }, index) =>
      raw.length > 80_000 ? tooLarge : index < 1 ? "x ".repeat(45_000) : "ok",
    );
    const session = await open({ baseUrl: server.baseUrl, model: "gpt-5.5" });
    await session.run("Hi");
    expect([(await session.run("Again")).text, session.model.context_window]).toEqual(["ok", 272_000]);
  });

  it("lets the next prompt through after a content filter", async () => {
    const server = await serve(({ raw }) => (raw.includes("forbidden") ? refusal(400, "No.", "content_filter") : "ok"));
    const session = await open({ baseUrl: server.baseUrl, model: "gpt-5.5" });
    await session.run("A forbidden word").then(undefined, () => {});
    expect((await session.run("Hi")).text).toBe("ok");
  });
});
