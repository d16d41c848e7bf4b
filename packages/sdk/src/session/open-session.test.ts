import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import * as z from "zod";
import { defineTool, openSession, setFolderTrust, textOf } from "../index.ts";
import { cleanEnv, open, serve, settingsOf, toolNames } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const patch = (path) => `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch`;
const calling = (name, input) => createScriptedClient([{ calls: [{ name, input }] }, "done"]);
const results = (session) =>
  session.history.filter(({ type }) => type === "tool_result").map(({ content }) => textOf(content));
const builtIn = (server, toml = "") => settingsOf(`model = "gpt-5.5"\nopenai_base_url = "${server.baseUrl}"\n${toml}`);

it("runs a typed tool and structured output with nothing but the environment, and writes nothing", async () => {
  const server = await serve([
    { calls: [{ name: "exec", input: "text(await tools.issue({ id: 42 }))" }] },
    "Fixed it.",
    '{"fixed":true}',
  ]);
  const home = tempDir({ ".windlass/config.toml": "not even TOML" });
  onTestFinished(() => void vi.unstubAllEnvs());
  const env = {
    HOME: home,
    WINDLASS_HOME: "",
    CODEX_API_KEY: "",
    OPENAI_API_KEY: "k",
    OPENAI_BASE_URL: server.baseUrl,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const issue = defineTool({
    name: "issue",
    description: "Read an issue by number",
    parameters: z.object({ id: z.number() }),
    execute: ({ id }) => `Issue ${id} is about tabs.`,
  });

  await using session = await openSession({
    cwd: ".",
    sandbox: "workspace-write",
    tools: [issue],
    approve: () => true,
  });
  const turn = session.run("Fix issue 42");
  let streamed = "";
  for await (const event of turn) if (event.type === "text.delta") streamed += event.text;
  expect([streamed, (await turn).text]).toEqual(["Fixed it.", "Fixed it."]);
  const { output } = await session.run("Is it fixed?", { output: z.object({ fixed: z.boolean() }) });

  expect(output).toEqual({ fixed: true });
  expect(server.requests[1].raw).toContain("Issue 42 is about tabs.");
  expect(server.requests[0].headers.authorization).toBe("Bearer k");
  expect(readdirSync(home, { recursive: true }).sort()).toEqual([".windlass", ".windlass/config.toml"]);
});

describe("settings on the wire", () => {
  it("sends the request settings, with options winning", async () => {
    const server = await serve();
    const settings = await builtIn(
      server,
      `model_reasoning_effort = "low"\nmodel_reasoning_summary = "detailed"\nmodel_verbosity = "high"
       service_tier = "flex"\nmodel_max_output_tokens = 777\nparallel_tool_calls = false
       developer_instructions = "Use tabs."\nweb_search = "live"\ntools.web_search.allowed_domains = ["a.example"]`,
    );
    await (await open({ settings, reasoningEffort: "high", verbosity: undefined })).run("Hi");
    const { body, raw } = server.requests[0];
    expect(body).toMatchObject({
      reasoning: { effort: "high", summary: "detailed" },
      text: { verbosity: "high" },
      service_tier: "flex",
      max_output_tokens: 777,
      parallel_tool_calls: false,
    });
    expect(body.tools).toContainEqual(
      expect.objectContaining({ external_web_access: true, filters: { allowed_domains: ["a.example"] } }),
    );
    expect(raw).toContain("Use tabs.");
  });

  it.each([
    ["tools.update_plan.enabled = false", "update_plan"],
    ["tools.view_image = false", "view_image"],
    ["tools.web_search = false", "web_search"],
    ["features.shell_tool = false", "exec_command"],
    ['tool_mode = "code_mode_only"', "exec_command"],
    ["features.code_mode_only = true", "apply_patch"],
  ])("%s takes away %s", async (line, name) => {
    const server = await serve();
    for (const toml of ["", line]) await (await open({ settings: await builtIn(server, toml) })).run("Hi");
    expect(server.requests.map((request) => toolNames(request).includes(name))).toEqual([true, false]);
  });

  it("gives a code-mode model direct tools when the feature is off", async () => {
    const server = await serve();
    await (await open({ settings: await builtIn(server, "features.code_mode = false"), model: "gpt-6-sol" })).run("Hi");
    expect(toolNames(server.requests[0])).toContain("exec_command");
  });

  it("bounds a turn by [limits]", async () => {
    const client = createScriptedClient(() => ({ calls: [{ name: "update_plan", input: { plan: [] } }] }));
    const session = await open({ settings: await settingsOf("limits.max_steps = 2"), client, limits: {} });
    await expect(session.run("Hi")).rejects.toMatchObject({ code: "step_limit" });
    expect(client.requests).toHaveLength(2);
  });

  it("offers only the caller's tools without a workspace", async () => {
    const client = createScriptedClient(["ok"]);
    await (await open({ client, workspace: false })).run("Hi");
    expect(client.requests[0]).toMatchObject({ tools: [], input: [{ role: "user" }] });
  });
});

describe("permissions", () => {
  it("are read-only until the folder is trusted, and never come from the workspace", async () => {
    const toml = 'sandbox_mode = "danger-full-access"';
    const cwd = tempDir({ "config.toml": toml, ".windlass/config.toml": toml, ".codex/config.toml": toml });
    const settings = await settingsOf();
    const attempt = async (options = {}) => {
      const session = await open({ settings, cwd, client: calling("apply_patch", patch("a.txt")), ...options });
      await session.run("Write");
      return [session.info.sandbox, existsSync(join(cwd, "a.txt"))];
    };
    expect(await attempt()).toEqual(["read-only", false]);
    setFolderTrust(cwd, "trusted", { settings });
    expect(await attempt({ sandbox: "read-only" })).toEqual(["read-only", false]);
    expect(await attempt()).toEqual(["workspace-write", true]);
  });

  it("protect the home even without settings", async () => {
    const cwd = tempDir();
    const client = calling("apply_patch", patch("home/config.toml"));
    const env = cleanEnv({ WINDLASS_HOME: join(cwd, "home") });
    const session = await open({ cwd, env, client, sandbox: "workspace-write", approve: () => true });
    await session.run("Write");
    expect(results(session)).toEqual([expect.stringContaining("Windlass home")]);
    expect(readdirSync(cwd)).toEqual([]);
  });

  it("hide the user's home from a session that has another", async () => {
    const cwd = tempDir({ "home/a.gif": "GIF89a" });
    const client = calling("view_image", { path: "home/a.gif" });
    const session = await open({ cwd, client, home: tempDir(), env: cleanEnv({ WINDLASS_HOME: join(cwd, "home") }) });
    await session.run("Look");
    expect(results(session)).toEqual([expect.stringContaining("hides it")]);
  });

  it("change between turns, and web search follows the sandbox", async () => {
    const server = await serve(["ok", { calls: [{ name: "apply_patch", input: patch("a.txt") }] }, "ok"]);
    const session = await open({ settings: await builtIn(server) });
    await session.run("One");
    session.setPermissions({ sandbox: "danger-full-access", approvalPolicy: "never" });
    await session.run("Two");
    expect(session.info).toMatchObject({ sandbox: "danger-full-access", approvalPolicy: "never", networkAccess: true });
    expect(readFileSync(join(session.info.cwd, "a.txt"), "utf8")).toBe("new\n");
    const live = server.requests.map(
      ({ body }) => body.tools.find(({ type }) => type === "web_search").external_web_access,
    );
    expect(live).toEqual([false, true, true]);
  });
});

describeWith(["sandbox"], "commands", () => {
  it("get no provider's variable, and read what the settings say", async () => {
    const cwd = tempDir({ ".env": "opened\n", "private.txt": "hidden\n" });
    const settings = await settingsOf(
      `sandbox_read = { allow = [".env"], deny = ["private.txt"] }
       shell_environment_policy = { ignore_default_excludes = true, set = { SET = "yes" } }
       model_providers.other = { env_key = "PLAIN_NAME", env_http_headers = { A = "HEADER" } }`,
      { PLAIN_NAME: "a", HEADER: "b", OPENAI_API_KEY: "c", OWN_TOKEN: "d" },
    );
    const cmd = 'echo "[$PLAIN_NAME$HEADER$OPENAI_API_KEY$OWN_TOKEN$SET]"; cat .env private.txt';
    const session = await open({ settings, cwd, client: calling("exec_command", { cmd }) });
    await session.run("Look");
    expect(results(session)[0]).toContain("[dyes]\nopened\n");
    expect(results(session)[0]).not.toContain("hidden");
  });
});

it("masks every known secret in requests, rollouts and recordings", async () => {
  const secrets = ["provider-token-0001", "environment-token-02", "mcp-header-token-003", "callers-own-secret-4"];
  const leak = defineTool({ name: "leak", description: "", parameters: z.object({}), execute: () => secrets.join() });
  const server = await serve([{ calls: [{ name: "leak" }] }, "ok"]);
  const settings = await settingsOf(
    `model = "m"\nmodel_provider = "p"
     model_providers.p = { base_url = "${server.baseUrl}", auth = { command = "echo", args = ["${secrets[0]}"] } }
     mcp_servers.s = { url = "${server.origin}/mcp", http_headers = { Authorization = "Bearer ${secrets[2]}" } }`,
    { SOME_TOKEN: secrets[1] },
  );
  const record = join(tempDir(), "run.jsonl");
  const session = await open({ settings, record, tools: [leak], secrets: [secrets[3]] });
  await session.run("Go");
  const rollout = join(settings.home, "sessions", `${session.id}.jsonl`);
  for (const text of [server.requests[1].raw, readFileSync(record, "utf8"), readFileSync(rollout, "utf8")]) {
    expect(text).toContain("[secret],[secret],[secret],[secret]");
  }
});

it("changes model and effort between turns", async () => {
  const client = createScriptedClient(() => "ok");
  const session = await open({ client, model: "gpt-6-sol" });
  await session.setModel("gpt-6-luna", { effort: "high" });
  await session.run("Hi");
  expect(client.requests[0]).toMatchObject({ model: { slug: "gpt-6-luna" }, reasoningEffort: "high" });
  await session.setModel("gpt-5.5");
  expect(session.info).toMatchObject({ model: "gpt-5.5", effort: "medium", provider: "custom", stored: false });
});

it("leaves no connection once it is closed", async () => {
  const server = await serve();
  const session = await open({ baseUrl: server.baseUrl, model: "gpt-5.5" });
  await session.run("Hi");
  await session.close();
  await vi.waitFor(() => expect(server.openSockets).toBe(0), { timeout: 3000 });
});

it.each([
  [{ cwd: "/no/such/folder" }, "/no/such/folder"],
  [{ sandbox: "write" }, "sandbox must be one of"],
  [{ approvalPolicy: "always" }, "approvalPolicy must be one of"],
  [{ settings: Promise.resolve({}) }, "await loadSettings()"],
  [{ networkAccess: "false" }, "networkAccess must be true or false"],
  [{ webSearch: { mode: "off" } }, "webSearch.mode must be one of"],
  [{ resume: "a", fork: "a" }, "cannot be used together"],
  [{ resume: "a" }, "no store"],
  [{ model: " " }, "empty"],
  [{ client: undefined, provider: "olama" }, "provider must be one of"],
])("refuses %j, and closes the toolkits that it was given", async (options, words) => {
  const close = vi.fn(async () => {});
  const toolkits = [{ startTurn: () => ({}), close }];
  await expect(open({ client: createScriptedClient([]), toolkits, ...options })).rejects.toMatchObject({
    code: "invalid_argument",
    message: expect.stringContaining(words),
  });
  expect(close).toHaveBeenCalledOnce();
});
