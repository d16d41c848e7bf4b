import { runCli } from "@windlass/test-support/cli";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { itemsOf, runs, serve } from "../cli.fixture.ts";

const tokensOf = ({ raw }) => Math.ceil(Buffer.byteLength(raw) / 4);
const isCompaction = ({ body }) => !body.tools?.length;
const listing = (...data) => ({ "GET /v1/models": { body: { object: "list", data } } });

function tooLong(request, window) {
  const message = `request (${tokensOf(request)} tokens) exceeds the available context size (${window} tokens)`;
  const error = {
    code: 400,
    type: "exceed_context_size_error",
    message,
    n_prompt_tokens: tokensOf(request),
    n_ctx: window,
  };
  return { status: 400, body: { error } };
}

/** A model that prints so many lines in each of so many steps, on a server that refuses what is over its window. */
async function longTask({ window, steps, lines = 1500, routes, summary = "Some steps are done." }) {
  let done = 0;
  const { server, provider } = await serve(
    (request) => {
      if (tokensOf(request) > window) return tooLong(request, window);
      if (isCompaction(request)) return summary;
      return ++done > steps ? "Finished" : runs(`seq ${lines}; echo end-of-step-${done}`);
    },
    { routes },
  );
  const options = { home: tempDir() };
  const run = (...args) => runCli(["exec", ...provider, "-m", "my-model", "--json", "--yolo", ...args], options);
  const refused = () => server.requests.filter((request) => tokensOf(request) > window);
  return { server, run, refused };
}

async function windowOf(args, home) {
  const { stdout } = await runCli(["models", "explain", "my-model", "--json", ...args], { home });
  return JSON.parse(stdout).model.window.resolved;
}

describe("models and windows", () => {
  it("send an unknown model a first request of at most 8 KB, with one warning", async () => {
    const { server, provider } = await serve([runs("true"), "Hi"]);
    const result = await runCli(["exec", ...provider, "-m", "my-model", "--json", "Hello"]);
    const [first] = server.requests;
    expect(first.body.tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["exec_command", "edit_file"]));
    expect(Buffer.byteLength(first.raw)).toBeLessThanOrEqual(8000);
    expect(itemsOf(result, "error").filter(({ message }) => message.includes("my-model"))).toHaveLength(1);
  });

  it("finish 30 steps in a listed window of 8,192 tokens with no refusal", async () => {
    const routes = listing({ id: "my-model", owned_by: "vllm", max_model_len: 8192 });
    const { run, refused } = await longTask({ window: 8192, steps: 30, routes });
    const result = await run("Do it all");
    expect(result.stderr).toBe("");
    expect(itemsOf(result, "command_execution")).toHaveLength(30);
    expect(refused()).toHaveLength(0);
  });

  it("skip only the broken entry of a catalog", async () => {
    const models = [{ slug: "broken" }, testModel({ slug: "my-model", context_window: 50_000 })];
    const { provider } = await serve([], { routes: { "GET /v1/models": { body: { models } } } });
    const { stdout, stderr } = await runCli(["models", ...provider]);
    expect(stdout).toContain("my-model");
    expect(stderr).toMatch(/^warning: .*broken/);
    expect(await windowOf(provider)).toBe(50_000);
  });

  it("load an Ollama model to learn its window, and keep inside it", async () => {
    let loaded = false;
    const routes = {
      ...listing({ id: "my-model:latest", owned_by: "library" }),
      "GET /api/version": { body: { version: "0.24.0" } },
      "POST /api/show": { body: { capabilities: ["completion", "tools"], model_info: { "x.context_length": 32_768 } } },
      "GET /api/ps": () => ({ body: { models: loaded ? [{ name: "my-model:latest", context_length: 4096 }] : [] } }),
      "POST /api/generate": () => {
        loaded = true;
        return { body: { done: true } };
      },
    };
    const { server, refused } = await longTask({ window: 4096, steps: 6, routes });
    const args = ["exec", "--local-provider", "ollama", "--yolo", "Do it all"];
    expect(await runCli(args, { env: { OLLAMA_HOST: server.origin } })).toMatchObject({ stdout: "Finished\n" });
    expect(refused()).toHaveLength(0);
  });

  it("learn the real limit from one refusal", async () => {
    const { run, refused } = await longTask({ window: 24_000, steps: 14, lines: 4000 });
    expect(await run("Do it all")).toMatchObject({ code: 0, stderr: "" });
    expect(refused()).toHaveLength(1);
  });

  it("use the user's own figure for an unknown model", async () => {
    const { provider } = await serve([]);
    expect(await windowOf(provider, tempDir({ "config.toml": "model_context_window = 1000000" }))).toBe(1_000_000);
  });

  it("keep the live request and the latest step through a compaction", async () => {
    let step = 0;
    const { server, provider } = await serve((request, index) => {
      if (index === 0) return "X is done";
      if (isCompaction(request)) return "X was finished.";
      return ++step > 10 ? "Y is done" : runs(`seq 800; echo end-of-step-${step}`);
    });
    const exec = ["exec", ...provider, "-m", "my-model", "-c", "model_context_window=8192", "--yolo"];
    const options = { home: tempDir() };
    await runCli([...exec, "Do task X"], options);
    expect((await runCli([...exec, "resume", "--last", "--all", "Now do task Y"], options)).stdout).toBe("Y is done\n");
    const at = server.requests.findIndex(isCompaction);
    const after = server.requests.slice(at).find((request) => !isCompaction(request));
    expect(at).toBeGreaterThan(1);
    expect(after.raw).toContain("Now do task Y");
    expect(after.body.input.at(-1).output).toContain(`end-of-step-${at - 1}`);
  });

  it("get past summaries that are too long themselves", async () => {
    const routes = listing({ id: "my-model", max_model_len: 8192 });
    const { run, refused } = await longTask({ window: 8192, steps: 8, routes, summary: "Wordy. ".repeat(6000) });
    expect(await run("Do it all")).toMatchObject({ code: 0, stderr: "" });
    expect(refused()).toHaveLength(0);
  });

  it("fail with the cause, and no loop, when nothing fits", async () => {
    const { server, run } = await longTask({ window: 300, steps: 1 });
    expect((await run("Do it all")).events.at(-1).error.code).toBe("context_overflow");
    expect(server.requests.length).toBeLessThan(10);
  });

  it("name the setting when reasoning uses up a gateway's output limit", async () => {
    const { exec } = await serve(({ body }) =>
      body.max_output_tokens ? "Done" : { reasoning: "Hmm", incomplete: "max_output_tokens" },
    );
    expect((await runCli([...exec, "Go"])).stderr).toMatch(/error: .*reasoning.*max_output_tokens/s);
    expect((await runCli([...exec, "-c", "model_max_output_tokens=32000", "Go"])).stdout).toBe("Done\n");
  });
});
