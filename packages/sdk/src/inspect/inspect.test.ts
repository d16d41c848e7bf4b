import { existsSync } from "node:fs";
import { join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { diagnose, explainModel, listMcpServers, listModels, readImage } from "../index.ts";
import { cleanEnv, listing, open, serve, settingsOf, toolNames } from "../sdk.fixture.ts";

describe("explainModel", () => {
  it("needs no provider, and gives plain JSON", async () => {
    const report = await explainModel("acme/gpt-5.5-turbo", { env: cleanEnv(), cwd: tempDir() });
    expect(report).toStrictEqual(JSON.parse(JSON.stringify(report)));
    expect(report.model).toMatchObject({
      match: { kind: "namespace", entry: "gpt-5.5" },
      window: { resolved: 272_000, usable: 258_400, autoCompact: 244_800 },
    });
    expect(report.tools).toContainEqual(expect.objectContaining({ subject: "web_search", sent: true }));
  });

  it("agrees with the request that is then sent, and writes no rollout", async () => {
    const server = await serve(undefined, { routes: listing("served", 8192) });
    const settings = await settingsOf('model_verbosity = "low"\nmodel_max_output_tokens = 500\nmodle = 1');
    const options = { settings, baseUrl: server.baseUrl, cwd: tempDir() };
    const report = await explainModel("served", options);
    expect(existsSync(join(settings.home, "sessions"))).toBe(false);
    expect(report.model.values).toContainEqual({ field: "context_window", value: 8192, source: "server" });
    expect(report.warnings).toEqual([expect.stringContaining("modle"), expect.stringMatching(/verbosity/i)]);

    await (await open(options)).run("Hi");
    const [request] = server.requests;
    expect(report.tools.filter(({ sent }) => sent).map(({ subject }) => subject)).toEqual(toolNames(request));
    const fields = report.request.filter(({ subject }) => /^(max_output_tokens|text\.verbosity|store)$/.test(subject));
    expect(fields).toHaveLength(3);
    for (const { subject, sent, value } of fields) {
      expect(subject.split(".").reduce((body, key) => body?.[key], request.body)).toEqual(sent ? value : undefined);
    }
  });
});

it("lists the catalog with no provider", async () => {
  const presets = await listModels({ env: cleanEnv() });
  expect(presets.filter((preset) => preset.is_default).map(({ model }) => model)).toEqual(["gpt-6.3-astra"]);
});

it("marks the model of the settings as the default", async () => {
  const presets = await listModels({ settings: await settingsOf('model = "gpt-5.5"') });
  expect(presets.filter((preset) => preset.is_default).map(({ model }) => model)).toEqual(["gpt-5.5"]);
});

it("does not pass the catalog off as the models of a server that lists none, or is down", async () => {
  const server = await serve([], { routes: { "GET /v1/models": { body: { data: [] } } } });
  const options = { baseUrl: server.baseUrl, env: cleanEnv() };
  expect(await listModels(options)).toEqual([]);
  await server.close();
  await expect(listModels(options)).rejects.toMatchObject({ code: "connection" });
});

it("lists MCP servers with their state", async () => {
  const settings = await settingsOf(
    'mcp_servers.gone.command = "/no/such/program"\nmcp_servers.off = { command = "x", enabled = false }',
  );
  expect(await listMcpServers({ settings })).toMatchObject([
    { name: "gone", state: "failed", transport: "stdio", error: expect.stringContaining("/no/such/program") },
    { name: "off", state: "disabled" },
  ]);
  expect(await listMcpServers()).toEqual([]);
});

it("reads an image, and rejects other files", async () => {
  const folder = tempDir({ "a.gif": "GIF89a", "b.png": "text" });
  expect(await readImage(join(folder, "a.gif"))).toEqual({ type: "image", url: "data:image/gif;base64,R0lGODlh" });
  await expect(readImage(join(folder, "b.png"))).rejects.toThrow("not a PNG");
});

describe("diagnose", () => {
  const check = async (options, toml = "") => {
    const home = tempDir({ "config.toml": toml });
    const findings = await diagnose({ home, env: cleanEnv(), sandbox: "danger-full-access", ...options });
    for (const { status, fix } of findings) expect(Boolean(fix)).toBe(status === "failed" || status === "warning");
    const of = (name) => findings.find((finding) => finding.check === name);
    return {
      statuses: findings
        .slice(0, -1)
        .map(({ status }) => status)
        .join(" "),
      of,
    };
  };
  const unknownModel = (request) => ({
    status: 404,
    body: { error: { message: `model ${request.body.model} not found` } },
  });

  it("passes a sound set-up without asking any real model", async () => {
    const server = await serve(unknownModel, { routes: listing("served", 8192) });
    const { statuses, of } = await check({ baseUrl: server.baseUrl });
    expect(statuses).toBe("ok ok ok ok");
    expect(of("model").message).toBe("served has a window of 8192 tokens, from the server.");
    expect(of("sandbox").status).toBe("warning");
    expect(server.requests.map(({ body }) => body.model)).toEqual(["windlass-endpoint-check"]);
  });

  it("reports a broken config and a missing provider as findings", async () => {
    const broken = await check({}, 'sandbox_mode = "readonly"');
    expect(broken.statuses).toBe("failed skipped skipped skipped");
    expect(broken.of("settings").fix).toContain("read-only");
    expect((await check({}, "modle = 1")).statuses).toBe("warning failed skipped skipped");
    const keyless = await check(
      {},
      'model_provider = "p"\nmodel_providers.p = { base_url = "http://127.0.0.1", env_key = "K" }',
    );
    expect(keyless.of("key")).toMatchObject({ status: "failed", fix: expect.stringContaining("Set K") });
  });

  it.each([
    [{ status: 401, body: { error: { message: "Bad key" } } }, "ok failed skipped skipped"],
    [{ status: 404, body: "404 page not found" }, "ok ok failed skipped"],
    [{ status: 200, body: "<html>Sign in</html>", headers: { "content-type": "text/html" } }, "ok ok failed skipped"],
    [{ status: 503, body: "down" }, "ok ok failed skipped"],
    [{ status: 429, body: "slow down" }, "ok ok warning ok"],
    [{ status: 400, body: { error: { message: "max_output_tokens is too low" } } }, "ok ok ok ok"],
    ["a server that takes any name", "ok ok ok ok"],
  ])("judges the answer %j after one request", async (reply, statuses) => {
    const server = await serve(() => reply);
    expect((await check({ baseUrl: server.baseUrl, model: "gpt-5.5" })).statuses).toBe(statuses);
    expect(server.requests).toHaveLength(1);
  });

  it("warns of a model that the server does not list, or whose window is a guess", async () => {
    const listed = await serve(unknownModel, { routes: listing("qwen3-coder", 8192) });
    expect((await check({ baseUrl: listed.baseUrl, model: "qwen-coder" })).of("model").fix).toContain('"qwen3-coder"');
    const silent = await serve(unknownModel);
    expect((await check({ baseUrl: silent.baseUrl, model: "a.b" })).of("model").fix).toContain('[models."a.b"]');
  });

  describeWith(["sandbox"], "the sandbox", () => {
    it("is started for real", async () => {
      expect((await check({ sandbox: undefined, cwd: tempDir() })).of("sandbox").status).toBe("ok");
    });
  });
});
