import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cliPath, runCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { itemsOf, runs, serve } from "./cli.fixture.ts";
import { LONG, setUp } from "./interactive/terminal.fixture.ts";

const SKILL = "---\nname: release\ndescription: Cuts a release.\n---\nTag it twice.\n";
const hooks = (event: string, command: string) => JSON.stringify({ hooks: { [event]: [{ hooks: [{ command }] }] } });

it("loads a skill of the home, and shows a broken guard in --json", async () => {
  const { exec, server } = await serve([runs("touch x"), "Done"]);
  const home = tempDir({ "skills/release/SKILL.md": SKILL, "hooks.json": hooks("PreToolUse", "exit 1") });
  const cwd = tempRepo();
  const result = await runCli([...exec, "--json", "-s", "danger-full-access", "Use $release"], { home, cwd });
  expect(server.requests[0].raw).toMatch(/release: Cuts a release.*How to use skills.*Use \$release.*Tag it twice/);
  expect(JSON.stringify(itemsOf(result, "error"))).toContain("The PreToolUse hook `exit 1` failed");
  expect([result.code, readdirSync(cwd)]).toEqual([0, [".git"]]);
});

it.each(["~/.agents", "~/.agents/skills/release", "~/linked"])(
  "keeps a skill hidden when %s is denied",
  async (path) => {
    const { exec, server } = await serve([runs("cat ~/.agents/skills/release/SKILL.md"), "Done"]);
    const HOME = tempDir({ ".agents/skills/release/SKILL.md": SKILL });
    symlinkSync(".agents", join(HOME, "linked"));
    await runCli([...exec, "-c", `sandbox_read.deny=["${path}"]`, "Use $release"], { env: { HOME } });
    expect(server.requests).toHaveLength(2);
    expect(server.requests[1].raw).not.toMatch(/Cuts a release|Tag it twice/);
  },
);

it("shows a Lite model's search as an item, and goes on when the provider refuses it", async () => {
  const call = { name: "web__run", arguments: { search_query: [{ q: "tides" }] } };
  const { server } = await serve(({ raw }) => {
    if (raw.includes("You look things up")) return { status: 400, body: { error: { message: "No search" } } };
    return raw.includes("tides") ? "Done" : { calls: [call] };
  });
  const settings = [`openai_base_url=${server.baseUrl}`, "tool_mode=direct"].flatMap((setting) => ["-c", setting]);
  const result = await runCli(["exec", "--json", "-m", "gpt-6-sol", ...settings, "Go"], {
    env: { OPENAI_API_KEY: "sk-test-0123456789" },
  });
  expect([result.code, itemsOf(result, "web_search")]).toMatchObject([0, [{ query: "tides" }]]);
  expect(server.requests.at(-2).body.tools).toMatchObject([{ type: "web_search" }]);
  expect(server.requests.at(-1).raw).toContain("No search");
});

it("loads no code for skills, hooks or search in a run that has none, and sends at most 8 KB", async () => {
  const { provider, server } = await serve(() => "Hi");
  const loaded = async (files) => {
    const folder = tempDir();
    await runCli(["exec", ...provider, "-m", "unknown", "Hi"], {
      home: tempDir(files),
      env: { NODE_V8_COVERAGE: folder },
    });
    const code = readdirSync(folder)
      .flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).result)
      .filter(({ url }) => url.startsWith("file:") && url.includes(join(cliPath, "..")))
      .map(({ url }) => readFileSync(new URL(url), "utf8"))
      .join();
    return ["skills_instructions", "failsafe", "PreToolUse", "You look things up"].map((mark) => code.includes(mark));
  };
  expect(await loaded({})).toEqual([false, false, false, false]);
  expect(Buffer.byteLength(server.requests[0].raw)).toBeLessThanOrEqual(8192);
  expect(await loaded({ "skills/a/SKILL.md": SKILL, "hooks.json": hooks("Stop", "true") })).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

describeWith(["tmux", "sandbox"], "the terminal", () => {
  it("lists and completes skills, and shows a hook's failure", LONG, async () => {
    const { terminal } = await setUp(({ raw }) => (raw.includes("Tag it twice") ? "Loaded." : "Missing."));
    const home = tempDir({ "skills/release/SKILL.md": SKILL });
    await terminal.shell(`CODEX_HOME=${home} windlass -s read-only -c 'hooks.Stop=[{hooks=[{command="exit 1"}]}]'`);
    await terminal.idle();
    await terminal.type("Use $rel");
    await terminal.sees("Cuts a release.");
    await terminal.press("Tab");
    await terminal.sees("Use $release");
    await terminal.press("Enter");
    await terminal.sees("Loaded.");
    await terminal.sees("The Stop hook `exit 1` failed");
    await terminal.idle();
    await terminal.send("/skills");
    await terminal.sees("• $release");
  });
});
