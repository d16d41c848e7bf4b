import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, vi } from "vitest";
import { addFile, calls, cast, command, hangs, spawn, textIn } from "../agents/agents.fixture.ts";
import { loadSettings } from "../index.ts";
import { cleanEnv, open } from "../sdk.fixture.ts";

const on = (command: string, matcher?: string, more = {}) => [
  { matcher, hooks: [{ type: "command", command, ...more }] },
];
const says = (reply: object) => `echo '${JSON.stringify(reply)}'`;
const own = (hookSpecificOutput: object) => says({ hookSpecificOutput });
const LOG = "cat >> log";
const load = (files, options = {}) =>
  loadSettings({ home: tempDir(files), env: cleanEnv({ MY_API_KEY: "sk-0123456789abcdef" }), ...options });

async function setUp(hooks, root, { toml = "", scripts = {}, ...options }: Record<string, unknown> = {}) {
  const model = cast({ root, ...(scripts as object) });
  const settings = await load({ "hooks.json": JSON.stringify({ hooks }), "config.toml": toml });
  const base = { client: model.client, model: "test", sandbox: "danger-full-access", snapshots: false } as const;
  const session = await open({ settings, ...base, ...options });
  const has = (name: string) => existsSync(join(session.info.cwd, name));
  const log = () =>
    readFileSync(join(session.info.cwd, "log"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  return { ...model, session, has, log };
}

describe("PreToolUse", () => {
  it.each([
    ["exit 2", "echo No way >&2; exit 2", "No way", 0],
    ["exit 2 with no reason", "exit 2", "gave no reason", 0],
    ["a block with an unknown key", says({ decision: "block", reason: "Nope", extra: 1 }), "Nope", 0],
    ["a denial", own({ permissionDecision: "deny", permissionDecisionReason: "Nope" }), "Nope", 0],
    ["ask, with no one to ask", own({ permissionDecision: "ask" }), "Nothing ran", 0],
    ["exit 1", "echo broke >&2; exit 1", "exited with code 1: broke", 1],
    ["a missing program", "no-such-program", "code 127", 1],
    ["a timeout", "sleep 30", "timed out", 1],
    ["broken JSON", `echo '{"decision":'`, "not one valid JSON", 1],
    ["a decision after a logged line", `echo hi; ${says({ decision: "block" })}`, "not one valid JSON", 1],
    ["a misspelt decision", own({ permissionDecision: "denied" }), "not a known one", 1],
    ["endless output", "yes", "more than 1 MiB", 1],
  ])("blocks on %s", async (name, hook, reason, failures) => {
    const hooks = { PreToolUse: on(hook, "Bash", { timeout: name === "a timeout" ? 0.1 : 20 }) };
    const { session, has, seenBy } = await setUp(hooks, [calls(command("touch ran")), "Done"]);
    const { warnings } = await session.run("Go");
    expect(has("ran")).toBe(false);
    expect(seenBy("root")).toContain(reason);
    expect(warnings.filter((text) => text.includes("PreToolUse hook"))).toHaveLength(failures);
  });

  it("asks the user, rewrites a command, and leaves the result to the rules", async () => {
    const rewrite = (to: string) =>
      own({ permissionDecision: "ask", updatedInput: { command: to }, additionalContext: "FYI" });
    const approve = vi.fn(() => true);
    const rules = [{ prefix: ["mkdir"], decision: "forbid" }];
    const script = [calls(command("touch a")), "Done"];
    const one = await setUp({ PreToolUse: on(rewrite("touch b")) }, script, { approve, rules });
    const two = await setUp({ PreToolUse: on(rewrite("mkdir b")) }, script, { approve, rules });
    await Promise.all([one.session.run("Go"), two.session.run("Go")]);
    expect([one.has("a"), one.has("b"), two.has("b"), approve.mock.calls.length]).toEqual([false, true, false, 2]);
    expect(one.seenBy("root")).toContain("FYI");
  });

  it.each([
    ["apply_patch", addFile("x")],
    ["Edit|Write", addFile("x")],
    ["apply_patch", { name: "write_file", input: { path: "x", content: "" } }],
    ["apply_patch", command(`apply_patch <<'E'\n${addFile("x").input}\nE`)],
    ["exec_command", command("touch x")],
    ["Bash", { name: "write_stdin", input: { session_id: 1, chars: "touch x\n" } }],
    ["^Ba.*", command("touch x")],
  ])("with the matcher %s guards %j", async (matcher, call) => {
    const { session, has, seenBy } = await setUp({ PreToolUse: on("exit 2", matcher) }, [calls(call), "Done"]);
    session.update({ middleware: [] });
    await session.run("Go");
    expect([has("x"), seenBy("root").includes("blocked by PreToolUse")]).toEqual([false, true]);
  });

  it("gets Codex's fields and no key, and matches plain names exactly", async () => {
    const hooks = { PreToolUse: [...on(`${LOG}; test -z "$MY_API_KEY"`, "Bash"), ...on("exit 2", "Bas")] };
    const { session, has, log } = await setUp(hooks, [calls(command("touch x")), "Done"]);
    await session.run("Go");
    expect(has("x")).toBe(true);
    const [input] = log();
    expect(input).toMatchObject({ session_id: session.id, hook_event_name: "PreToolUse", model: "test" });
    expect(input).toMatchObject({
      tool_name: "Bash",
      tool_input: { command: "touch x" },
      turn_id: session.turns[0].id,
    });
    expect(existsSync(input.transcript_path)).toBe(true);
  });

  it("is ended with its children by a cancellation, which Interrupt hooks hear of", async () => {
    const hooks = { PreToolUse: on("(sleep 0.5; touch late) & touch started; wait"), Interrupt: on(LOG) };
    const { session, has, log } = await setUp(hooks, [calls(command("touch x")), hangs]);
    const turn = session.run("Go");
    await vi.waitFor(() => expect(has("started")).toBe(true), { timeout: 10_000, interval: 5 });
    await turn.cancel();
    await new Promise((resolve) => setTimeout(resolve, 700));
    expect([has("x"), has("late"), log()[0].hook_event_name]).toEqual([false, false, "Interrupt"]);
  });
});

it.each([
  [own({ decision: { behavior: "allow" } }), true, 0],
  [own({ decision: { behavior: "deny", message: "No" } }), false, 0],
  ["exit 1", false, 0],
  ["true", true, 1],
])("lets the PermissionRequest hook %s decide", async (hook, ran, asked) => {
  const approve = vi.fn(() => true);
  const options = { approve, rules: [{ prefix: ["touch"], decision: "prompt" }] };
  const { session, has } = await setUp(
    { PermissionRequest: on(hook, "Bash") },
    [calls(command("touch x")), "."],
    options,
  );
  await session.run("Go");
  expect([has("x"), approve.mock.calls.length]).toEqual([ran, asked]);
});

it("replaces a result on a PostToolUse block, and shows each failure of a hook that guards nothing", async () => {
  const PostToolUse = [...on(`${LOG}; echo Type error >&2; exit 2`, "Bash"), ...on("exit 1")];
  const { session, seenBy, log } = await setUp({ PostToolUse }, [
    calls(command("echo out; false")),
    calls(addFile("x")),
    ".",
  ]);
  const { warnings } = await session.run("Go");
  expect(log()[0].tool_response).toContain("out");
  expect(seenBy("root")).toMatch(/Go\nType error\n/);
  expect(warnings.filter((text) => text.includes("PostToolUse hook `exit 1` failed"))).toHaveLength(2);
});

describe("the hooks of a turn", () => {
  const guard = on("if grep -q secret; then echo Private >&2; exit 2; fi; echo Branch main");

  it("block a prompt before any request, and add context to the next", async () => {
    const { session, client, seenBy } = await setUp({ UserPromptSubmit: guard, SessionStart: on("echo Hello") }, [
      "Hi",
    ]);
    expect((await session.run("a secret")).text).toContain("Private");
    expect(client.requests).toHaveLength(0);
    await session.run("Go");
    expect([client.requests.length, seenBy("root").endsWith("Go\nHello\n\nBranch main")]).toEqual([1, true]);
    expect(seenBy("root")).not.toContain("a secret");
  });

  it("check text that steers a turn", async () => {
    const steers = () => (turn.steer("a secret") && turn.steer("and this") ? "First" : "Refused");
    const { session, seenBy } = await setUp({ UserPromptSubmit: guard }, [steers, "Second"]);
    const turn = session.run("Go");
    const { text, warnings } = await turn;
    expect([text, seenBy("root").includes("and this")]).toEqual(["Second", true]);
    expect(JSON.stringify(session.history)).not.toContain("a secret");
    expect(warnings.join()).toContain("blocked by a UserPromptSubmit hook: Private");
  });

  it("make it go on, but not for ever", async () => {
    const { session, client, seenBy, log } = await setUp({ Stop: on(`${LOG}; echo More >&2; exit 2`) }, ["Done"]);
    const { warnings } = await session.run("Go");
    expect(client.requests).toHaveLength(9);
    expect(seenBy("root")).toMatch(/<hook_prompt hook_run_id="[^"]+">More<\/hook_prompt>/);
    expect(log().slice(0, 2)).toMatchObject([{ stop_hook_active: false }, { stop_hook_active: true }]);
    expect(warnings.join()).toContain("still blocked it");
  });

  it("run around a compaction and at the session's end", async () => {
    const SessionStart = [...on(LOG), ...on("echo Remember", "compact")];
    const hooks = { SessionStart, PreCompact: on(LOG), PostCompact: on(LOG), SessionEnd: on(LOG) };
    const { session, log, seenBy } = await setUp(hooks, ["Words"]);
    await session.run("Go");
    await session.compact();
    await session.run("Again");
    expect(seenBy("root")).toMatch(/Again\nRemember$/);
    await session.close();
    expect(
      log()
        .map((input) => `${input.hook_event_name} ${input.source ?? input.trigger ?? input.reason}`)
        .sort(),
    ).toEqual([
      "PostCompact manual",
      "PreCompact manual",
      "SessionEnd other",
      "SessionStart compact",
      "SessionStart startup",
    ]);
  });

  it("bind in a subagent, which has events of its own", async () => {
    const hooks = {
      PreToolUse: on("exit 2", "Bash"),
      SubagentStart: on("echo Be brief"),
      SubagentStop: on(LOG),
      UserPromptSubmit: on(LOG),
    };
    const options = { scripts: { a: [calls(command("touch x")), "Child"] }, agents: { version: "v2" } };
    const { session, has, of, log } = await setUp(hooks, [calls(spawn("a")), "Done"], options);
    await session.run("Go");
    expect([has("x"), textIn(of("a")[0]).includes("Be brief")]).toEqual([false, true]);
    expect(log()).toMatchObject([
      { prompt: "Go" },
      { hook_event_name: "SubagentStop", session_id: session.id, last_assistant_message: "Child" },
    ]);
  });
});

it("runs notify after a turn, and reports one that fails", async () => {
  const good = await setUp({}, ["Done"], { toml: `notify = ["sh", "-c", 'printf "%s\\n" "$0" > log']` });
  await good.session.run("Go");
  await good.session.close();
  expect(good.log()).toMatchObject([
    { type: "agent-turn-complete", "input-messages": ["Go"], "last-assistant-message": "Done" },
  ]);
  const bad = await setUp({}, ["Done"], { toml: 'notify = ["no-such-program"]' });
  const warnings = [...(await bad.session.run("Go")).warnings, ...(await bad.session.run("Go")).warnings];
  expect(warnings.join()).toContain("The notify program no-such-program failed");
});

describe("settings", () => {
  const toml = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "true"\n';

  it("add up over the file and the layers, and can be turned off", async () => {
    const json = `\uFEFF${JSON.stringify({ hooks: { Stop: on("true") } }, null, 2).replaceAll("\n", "\r\n")}`;
    const files = { "hooks.json": json, "config.toml": toml, "p.config.toml": toml };
    expect((await load(files, { profile: "p" })).hooks).toHaveLength(3);
    expect((await load(files, { overrides: ["features.hooks=false"] })).hooks).toBeUndefined();
    expect((await load(files, { ignoreUserConfig: true })).hooks).toBeUndefined();
  });

  it.each([
    ['{"hooks": {},}', "is not valid JSON"],
    [{ PreToolUse: on("true") }, 'must be inside "hooks"'],
    [{ hooks: { PreTooluse: on("true") } }, "PreTooluse is not a known key"],
    [{ hooks: { PreToolUse: [{ command: "true" }] } }, "hooks must be a list"],
    [{ hooks: { PreToolUse: on("true", "(") } }, "not a regular expression"],
    [{ hooks: { PreToolUse: on("true", "", { type: "prompt" }) } }, 'must be "command"'],
    [{ hooks: { Stop: on("true", "", { timeout: "5" }) } }, "timeout must be a number"],
  ])("refuse %j", async (file, message) => {
    await expect(load({ "hooks.json": typeof file === "string" ? file : JSON.stringify(file) })).rejects.toThrow(
      message,
    );
  });

  it("never come from the workspace", async () => {
    const file = JSON.stringify({ hooks: { SessionStart: on("touch x") } });
    const cwd = tempDir({ ".codex/hooks.json": file, ".windlass/hooks.json": file, "hooks.json": file });
    const { session, has } = await setUp({}, ["Done"], { cwd });
    await session.run("Go");
    expect(has("x")).toBe(false);
  });
});
