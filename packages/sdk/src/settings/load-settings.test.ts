import { join, resolve } from "node:path";
import { inspect } from "node:util";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { stringify } from "smol-toml";
import { describe, expect, it } from "vitest";
import { isWindlassError, loadSettings } from "../index.ts";

const env = { HOME: "/users/pat" };
const load = (toml, options = {}, files = {}) =>
  loadSettings({ home: tempDir({ "config.toml": toml, ...files }), env, ...options });
const override = (...overrides) => loadSettings({ home: "/nowhere", env, overrides });
const failure = (promise) =>
  promise.then(
    () => expect.unreachable("it loaded"),
    (error) => error,
  );

describe("layers", () => {
  it("finds the home in WINDLASS_HOME, else under HOME, and needs no file", async () => {
    expect(await loadSettings({ env })).toMatchObject({ home: "/users/pat/.windlass", files: [], warnings: [] });
    expect((await loadSettings({ env: { ...env, WINDLASS_HOME: "~/w" } })).home).toBe("/users/pat/w");
  });

  it("lays the profile over the file and overrides over both, merging tables and replacing lists", async () => {
    const { config } = await load(
      'model = "a"\nservice_tier = "flex"\n[sandbox_workspace_write]\nwritable_roots = ["/a"]\nnetwork_access = true',
      { profile: "ci", overrides: ["model=c", "model=d"] },
      { "ci.config.toml": 'model = "b"\nservice_tier = "fast"\nsandbox_workspace_write.writable_roots = ["/b"]' },
    );
    expect(config).toEqual({
      model: "d",
      service_tier: "fast",
      sandbox_workspace_write: { writable_roots: ["/b"], network_access: true },
    });
  });

  it("skips even a broken file under ignoreUserConfig", async () => {
    expect((await load("broken", { ignoreUserConfig: true })).config).toEqual({});
  });

  it("refuses a profile that is missing, a path or an old table", async () => {
    expect(await failure(load("", { profile: "reveiw" }, { "review.config.toml": "" }))).toMatchObject({
      message: expect.stringContaining("reveiw.config.toml does not exist"),
      hint: 'Did you mean "review"?',
    });
    await expect(load("", { profile: "" })).rejects.toThrow("There is no profile");
    await expect(load("", { profile: "../x" })).rejects.toThrow("is a path");
    const error = await failure(load('[profiles.ci]\nsandbox_mode = "read-only"', { profile: "ci" }));
    expect(error.hint).toMatch(/Move its keys to .*ci\.config\.toml/);
  });

  it("reads a file the same with a BOM, CRLF or no final newline", async () => {
    const clean = 'model = "a"\ndeveloper_instructions = """\none\ntwo"""\n';
    const { config } = await load(clean);
    for (const saved of [`\uFEFF${clean}`, clean.replaceAll("\n", "\r\n"), clean.trimEnd()]) {
      expect((await load(saved)).config).toEqual(config);
    }
  });

  it("resolves paths from the file's folder, and in an override from the current one", async () => {
    const { config, home } = await load(
      `sandbox_workspace_write.writable_roots = ["~/cache", "out", "/abs"]
       projects."~/code".trust_level = "trusted"
       mcp_servers.a.command = "./bin/a"
       mcp_servers.b.command = "npx"`,
      { overrides: ["mcp_servers.b.cwd=here"] },
    );
    expect(config).toEqual({
      sandbox_workspace_write: { writable_roots: ["/users/pat/cache", join(home, "out"), "/abs"] },
      projects: { "/users/pat/code": { trust_level: "trusted" } },
      mcp_servers: { a: { command: join(home, "bin/a") }, b: { command: "npx", cwd: resolve("here") } },
    });
  });

  it("keeps the environment out of a log of the settings", async () => {
    const settings = await loadSettings({ home: "/nowhere", env: { OPENAI_API_KEY: "sk-made-up" } });
    expect(inspect(settings) + JSON.stringify(settings)).not.toContain("sk-made-up");
    expect(settings.env.OPENAI_API_KEY).toBe("sk-made-up");
  });
});

describe("overrides", () => {
  it.each([
    ['model="gpt-5.5"', { model: "gpt-5.5" }],
    [" model = gpt-5.5 ", { model: "gpt-5.5" }],
    ["model=4.1", { model: "4.1" }],
    ["model=7b-chat", { model: "7b-chat" }],
    ["model_context_window=8_192", { model_context_window: 8192 }],
    ["developer_instructions=a=b # c", { developer_instructions: "a=b # c" }],
    ['developer_instructions="a"\nmodel="b"', { developer_instructions: '"a"\nmodel="b"' }],
    ['project_root_markers=[".hg", ".git"]', { project_root_markers: [".hg", ".git"] }],
    ["features={code_mode = false}", { features: { code_mode: false } }],
    ["features.token_budget={enabled = true, extra = 1}", { features: { token_budget: true } }],
    ['models."a.b=c".context_window=9', { models: { "a.b=c": { context_window: 9 } } }],
    ["models.gpt-5.5.context_window=9", { models: { "gpt-5.5": { context_window: 9 } } }],
    ["projects./a/b.c.trust_level=trusted", { projects: { "/a/b.c": { trust_level: "trusted" } } }],
    [
      "model_providers.az.query_params.api-version=2025-04-01",
      { model_providers: { az: { query_params: { "api-version": "2025-04-01" } } } },
    ],
  ])("reads %j", async (text, config) => {
    expect((await override(text)).config).toEqual(config);
  });

  it.each(["model", "=x", "a..b=1", ""])("refuses %j", async (text) => {
    await expect(override(text)).rejects.toThrow("not key=value");
  });

  it("gives what the same key gives in a file", async () => {
    await fc.assert(
      fc.asyncProperty(fc.string({ minLength: 1 }), fc.string(), async (name, value) => {
        const line = stringify({ [name]: value }).trim();
        const { config } = await override(`shell_environment_policy.set.${line}`);
        expect(Object.entries(config.shell_environment_policy.set)).toEqual([[name, value]]);
      }),
    );
  });

  it("takes any text or refuses it as bad config, and never touches a prototype", async () => {
    const piece = fc.constantFrom("models", "__proto__", "constructor", "polluted", ".", "=", '"', "{", "}", "1", " ");
    await fc.assert(
      fc.asyncProperty(fc.array(piece, { maxLength: 9 }), async (pieces) => {
        const outcome = await override(pieces.join("")).catch((error) => error);
        expect("config" in outcome || (isWindlassError(outcome) && outcome.code === "invalid_config")).toBe(true);
      }),
      { numRuns: 500 },
    );
    await override("__proto__.polluted=1", "shell_environment_policy.set.__proto__=x", "models.__proto__={}");
    expect({}.polluted).toBeUndefined();
  });
});

describe("keys that are not read", () => {
  it("warns once of an unknown key, with the nearest known one, and fails only when strict", async () => {
    const settings = await load('sandbox_mod = "read-only"', { overrides: ["sandbox_mod=x"] });
    expect(settings.config).toEqual({});
    expect(settings.warnings).toEqual([expect.stringMatching(/sandbox_mod is not a known key.*mean sandbox_mode\?/)]);
    await expect(load("sandbox_mod = 1", { strict: true })).rejects.toMatchObject({
      code: "invalid_config",
      message: expect.stringMatching(/config\.toml: sandbox_mod /),
      hint: "Did you mean sandbox_mode?",
    });
  });

  it.each([
    ["network_access = false", "Did you mean sandbox_workspace_write.network_access?"],
    ['[features]\nsandbox_mode = "read-only"', "sandbox_mode belongs above the first [table]."],
    ['[model_providers.x]\nbaseUrl = "http://x"', "Did you mean model_providers.x.base_url?"],
    ["[models.x]\ncontext_windw = 1", "Did you mean models.x.context_window?"],
    ["[models.Qwen2.5-Coder-1.5B]\ncontext_window = 1", 'in quotes: [models."Qwen2.5-Coder-1.5B"].'],
    ["[model_providers.llama.cpp]\nstore = true", 'in quotes: [model_providers."llama.cpp"].'],
  ])("explains %j", async (toml, words) => {
    expect((await load(toml)).warnings).toEqual([expect.stringContaining(words)]);
  });

  it("sums up many ignored keys in one line, and keeps each reason", async () => {
    const { warnings, ignored } = await load([..."abcdefgh"].map((name) => `features.f_${name} = true`).join("\n"));
    expect(warnings).toEqual([
      expect.stringMatching(/^8 settings are ignored: features\.f_a, .* and 2 more\. .*doctor/),
    ]);
    expect(ignored).toEqual([..."abcdefgh"].map((name) => expect.stringContaining(`f_${name} is not a known key`)));
  });

  it.each([
    ['default_permissions = ":workspace"', "workspace-write", 0],
    ['default_permissions = ":read-only"', "read-only", 0],
    ['default_permissions = ":danger-full-access"', "danger-full-access", 0],
    ['default_permissions = ":workspace"\nsandbox_mode = "read-only"', "read-only", 1],
  ])("reads %j as a sandbox mode", async (toml, mode, warnings) => {
    const settings = await load(toml);
    expect([settings.config.sandbox_mode, settings.warnings.length]).toEqual([mode, warnings]);
  });

  it("takes harmless Codex keys without a word, even when strict", async () => {
    const toml = `notify = ["say"]\nreview_model = "x"\napprovals_reviewer = "user"\ncheck_for_update_on_startup = false
      [analytics]\nenabled = false\n[profiles.old]\nmodel = "y"\n[tools]\nweb_search = true`;
    const { config, warnings } = await load(toml, { strict: true });
    expect({ config, warnings }).toEqual({
      config: {
        notify: ["say"],
        approvals_reviewer: "user",
        review_model: "x",
        tools: { web_search: { enabled: true } },
      },
      warnings: [],
    });
  });
});

describe("errors", () => {
  it.each([
    ['sandbox_mode = "workspace_write"', "sandbox_mode must be one of", 'Did you mean "workspace-write"?'],
    ['sandbox_mode = "full-access"', "sandbox_mode must be", 'Did you mean "danger-full-access"?'],
    ['model_context_window = "8192"', "model_context_window must be a whole number", "Leave out the quotes."],
    ["stream_idle_timeout_ms = 99999999999", "from 1 to 2147483647", ""],
    ['approval_policy = "untrusted"', "approval_policy must be", "read-only"],
    ['profile = "ci"', "profile is not supported", "--profile"],
    ['default_permissions = "locked"', "default_permissions must be one of", "not be enforced"],
    ["[[mcp_servers]]", "mcp_servers must be a table", ""],
    ["[mcp_servers.a]\nargs = []", "mcp_servers.a must have either command or url", ""],
    ['model_provider = "olama"', "model_provider must be one of", 'Did you mean "ollama"?'],
    ['[model_providers.x]\nwire_api = "chats"', "model_providers.x.wire_api", "chat"],
    ['[model_providers.x]\nbase_url = "localhost:8080"', "starts with http://", ""],
    ['[model_providers.x]\nenv_key = "K"\nauth.command = "c"', "together with env_key", ""],
    ['[model_providers.openai]\nbase_url = "http://x"', "openai is built in", "openai_base_url"],
    ['[models."a.b"]\nshell_type = "bash"', 'models."a.b".shell_type has a wrong value', "unified_exec"],
    ['model_instructions_file = "gone.md"', "gone.md, which does not exist", ""],
  ])("names the file and the key of %j", async (toml, message, hint) => {
    const error = await failure(load(toml));
    expect(error).toMatchObject({ code: "invalid_config", message: expect.stringContaining("config.toml: ") });
    expect(error.message).toContain(message);
    expect(error.hint ?? "").toContain(hint);
  });

  it("names the override that set the key", async () => {
    await expect(load('model_provider = "openai"', { overrides: ["model_provider=x"] })).rejects.toThrow(
      /^-c model_provider: /,
    );
  });

  it("gives the line of a syntax error, and never a secret", async () => {
    const secret = "sk-made-up-0123456789";
    const syntax = await failure(load(`[model_providers.x]\nexperimental_bearer_token = ${secret}`));
    expect(syntax.message).toMatch(/config\.toml, line 2, column \d+: /);
    const others = [
      load(`[model_providers.x]\nenv_key = "${secret}"`),
      override(`model_providers.x.http_headers=${secret}`),
      override(`model_providers.x.experimental_bearer_token ${secret}`),
    ];
    for (const error of [syntax, ...(await Promise.all(others.map(failure)))]) {
      expect(inspect(error, { depth: 9 })).not.toContain(secret);
    }
  });
});

describe("files that settings name", () => {
  it("reads the instructions file in place of the instructions", async () => {
    const toml = 'instructions = "inline"\nmodel_instructions_file = "prompt.md"';
    expect((await load(toml, {}, { "prompt.md": "\uFEFFOne\r\nTwo\r\n" })).instructions).toBe("One\nTwo");
  });

  it("reads a catalog, and skips only a broken entry", async () => {
    const json = `\uFEFF${JSON.stringify({ models: [testModel({ slug: "good" }), { slug: "bad" }] })}`;
    const { catalog, warnings } = await load('model_catalog_json = "c.json"', {}, { "c.json": json });
    expect(catalog.map((model) => model.slug)).toEqual(["good"]);
    expect(warnings).toEqual([expect.stringMatching(/"bad" of .*c\.json/)]);
  });

  it.each(["", "{", '{"models":[]}'])("refuses the catalog %j", async (json) => {
    const { message, hint } = await failure(load('model_catalog_json = "c.json"', {}, { "c.json": json }));
    expect(`${message} ${hint}`).toMatch(/model_catalog_json names .*c\.json/);
  });
});
