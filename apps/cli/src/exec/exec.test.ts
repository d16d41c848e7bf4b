import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { runCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { itemsOf, lastText, PNG, patches, runs, SCHEMA, serve } from "../cli.fixture.ts";

describe("exec", () => {
  it("puts the answer alone on stdout, and the rest on stderr", async () => {
    const usage = { inputTokens: 1000, cachedInputTokens: 400, outputTokens: 50 };
    const { exec } = await serve([
      { reasoning: "Thinking.", text: "Looking.", ...runs("echo from-the-shell"), usage },
      { text: "Done.", usage },
    ]);
    const { code, stdout, stderr } = await runCli([...exec, "--yolo", "Look around"]);
    expect({ code, stdout }).toEqual({ code: 0, stdout: "Done.\n" });
    expect(stderr).toMatch(
      /^windlass \d.*gpt-5\.5.*danger-full-access.*› Look around.*Thinking\..*• Looking\..*│ from-the-shell.*• Done\..*tokens used: 1,300/s,
    );
  });

  it("prints events with --json", async () => {
    const usage = { inputTokens: 100, cachedInputTokens: 40, outputTokens: 7, reasoningTokens: 2 };
    const { exec } = await serve([
      { ...runs("echo hi; exit 3"), usage },
      { text: "a\u2028b\u2029c\x85d", usage },
    ]);
    const { code, stdout, stderr, events } = await runCli([...exec, "--json", "--yolo", "Go"]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).not.toMatch(/[\u2028\u2029\x85]/);
    expect(events).toMatchObject([
      { type: "thread.started", thread_id: expect.stringMatching(/^[\da-f-]{36}$/) },
      { type: "turn.started" },
      { type: "item.started", item: { id: "item_0", command: expect.stringMatching(/sh -c 'echo hi; exit 3'$/) } },
      { type: "item.completed", item: { id: "item_0", aggregated_output: "hi\n", exit_code: 3, status: "failed" } },
      { type: "item.completed", item: { id: "item_1", type: "agent_message", text: "a\u2028b\u2029c\x85d" } },
      {
        type: "turn.completed",
        usage: { input_tokens: 200, cached_input_tokens: 80, output_tokens: 14, reasoning_output_tokens: 4 },
      },
    ]);
  });

  it("tells a reader of deltas to drop the text of a response that was cut", async () => {
    const { exec } = await serve([{ text: ["Half"], stopAfter: -1 }, { text: ["Whole"] }]);
    const { events } = await runCli([...exec, "--json", "--deltas", "Go"]);
    expect(events.slice(2).map((event) => event.text ?? event.item?.text ?? event.type)).toEqual([
      ...["Half", "error", "delta.reset"],
      ...["Whole", "Whole", "turn.completed"],
    ]);
  });

  it("shows escape codes as text on stderr, and keeps a piped answer exact", async () => {
    const answer = "\x1b]0;owned\x07safe\rhidden\u202e";
    const { exec } = await serve([{ reasoning: answer, ...runs("printf '\\033[2Jcleared' # \x1b[1A") }, answer]);
    const { stdout, stderr } = await runCli([...exec, "--yolo", "Go \x1b[5m"]);
    expect(stdout).toBe(`${answer}\n`);
    expect(stderr).toContain("│ \\x1b[2Jcleared");
    expect(stderr).toContain("• \\x1b]0;owned\\x07safe\\rhidden\\u202e");
    expect(stderr).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });

  it("colours stderr only when asked", async () => {
    const { exec } = await serve(() => "Hi");
    expect(await runCli([...exec, "--color", "always", "Go"])).toMatchObject({
      stdout: "Hi\n",
      stderr: expect.stringContaining("\x1b[1m"),
    });
  });

  it("leaves stdout empty when the turn fails, and shows the partial text", async () => {
    const { exec } = await serve([{ text: "Half a thou", incomplete: "content_filter" }]);
    const { code, stdout, stderr } = await runCli([...exec, "Go"]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toMatch(/Half a thou.*error: .*content.filter/s);
  });

  it("says how to set up a provider", async () => {
    const { code, stdout, stderr } = await runCli(["exec", "Go"]);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toMatch(/OPENAI_API_KEY.*--oss|--oss.*OPENAI_API_KEY/s);
  });

  it("ends --json with turn.failed even when start-up fails", async () => {
    const home = tempDir({ "config.toml": 'sandbox_mode = "readonly"' });
    const { code, events, stderr } = await runCli(["exec", "--json", "Go"], { home });
    expect(code).toBe(1);
    expect(events).toMatchObject([{ type: "error" }, { type: "turn.failed", error: { code: "invalid_config" } }]);
    expect(stderr).toMatch(/config\.toml.*sandbox_mode.*read-only/s);
  });

  it.each([
    [["--max-steps", "2"], "step_limit"],
    [["--max-tokens", "1"], "token_limit"],
    [["-c", "limits.max_steps=2", "--max-tokens", "1000000"], "step_limit"],
  ])("is bounded by %j", async (flags, code) => {
    const { exec, server } = await serve((_, index) => runs(`echo ${index}`));
    const { events } = await runCli([...exec, "--json", "--yolo", ...flags, "Go"]);
    expect(events.at(-1)).toMatchObject({ type: "turn.failed", error: { code } });
    expect(server.requests.length).toBeLessThanOrEqual(2);
  });

  it("takes settings from the file, then the profile, then -c, then flags", async () => {
    const { server, provider } = await serve(() => "Hi");
    const home = tempDir({ "config.toml": 'model = "file"', "ci.config.toml": 'model = "profile"' });
    const layers = [[], ["-p", "ci"], ["-c", "model=override"], ["-m", "flag"]];
    for (const [at] of layers.entries())
      await runCli(["exec", ...provider, ...layers.slice(0, at + 1).flat(), "Go"], { home });
    expect(server.requests.map(({ body }) => body.model)).toEqual(["file", "profile", "override", "flag"]);
  });

  it("needs git, unless told otherwise", async () => {
    const { exec } = await serve(() => "Hi");
    const cwd = tempDir({
      ".git/empty": "",
      "worktree/.git": "gitdir: ../data",
      "data/HEAD": "",
      "worktree/deep/file": "",
    });
    expect(await runCli([...exec, "Go"], { cwd })).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("git init"),
    });
    expect((await runCli([...exec, "--skip-git-repo-check", "Go"], { cwd })).code).toBe(0);
    expect((await runCli([...exec, "-C", "worktree/deep", "Go"], { cwd })).code).toBe(0);
  });
});

describe("the prompt", () => {
  it.each([
    [[], "  from stdin\n", "  from stdin\n"],
    [["-"], "\ufeff中文", "中文"],
    [["Explain"], "a log", "Explain\n\n<stdin>\na log\n</stdin>"],
    [["Explain"], "a log\n", "Explain\n\n<stdin>\na log\n</stdin>"],
    [["Explain"], "", "Explain"],
  ])("of %j and stdin %j is %j", async (args, stdin, sent) => {
    const { exec, server } = await serve(["Hi"]);
    await runCli([...exec, ...args], { stdin });
    expect(lastText(server.requests[0])).toBe(sent);
  });

  it.each([
    ["blank", " \n", "The prompt is empty"],
    ["UTF-16", Buffer.from("\ufeffHello", "utf16le"), "not UTF-8"],
    ["over the limit", Buffer.alloc(33 * 2 ** 20, "a"), "more than 32 MiB"],
  ])("is refused when stdin is %s", async (_, stdin, words) => {
    const { exec, server } = await serve([]);
    expect(await runCli(exec, { stdin })).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
    expect(server.requests).toEqual([]);
  });

  it("keeps a key that was piped in out of the log", async () => {
    const { exec } = await serve(["Done"]);
    const env = { WINDLASS_API_KEY: "sk-test-0123456789" };
    const { stderr } = await runCli([...exec, "Why?"], { env, stdin: `+ curl -u ${env.WINDLASS_API_KEY}` });
    expect(stderr).toContain("+ curl -u [secret]");
  });

  it("takes images, and explains a prompt that was taken for one", async () => {
    const { exec, server } = await serve(["A dot"]);
    const cwd = tempRepo({ "a.png": PNG, "b.png": PNG, "c,d.png": PNG });
    await runCli([...exec, "-i", "a.png,b.png", "c,d.png", "--", "What is it?"], { cwd });
    expect(server.requests[0].body.input.at(-1).content.filter(({ type }) => type === "input_image")).toHaveLength(3);
    expect((await runCli([...exec, "-i", "a.png", "What is it?"], { cwd })).stderr).toContain("put -- between");
  });
});

describe("--output-schema and -o", () => {
  const flags = ["--output-schema", "schema.json", "-o", "answer.json"];
  const cwdWith = (schema) => tempRepo({ "schema.json": schema });

  it("give an answer that fits, from a file as Windows saves it", async () => {
    const { exec } = await serve(['{"fixed":true}']);
    const cwd = cwdWith(`\ufeff${JSON.stringify(SCHEMA, null, 2).replaceAll("\n", "\r\n")}`);
    expect(await runCli([...exec, ...flags, "Go"], { cwd })).toMatchObject({ code: 0, stdout: '{"fixed":true}\n' });
    expect(readFileSync(join(cwd, "answer.json"), "utf8")).toBe('{"fixed":true}');
  });

  it("give plain JSON when the model fences it", async () => {
    const { exec } = await serve(() => '```json\n{"fixed":true}\n```');
    const run = (...more) => runCli([...exec, ...flags, ...more, "Go"], { cwd: cwdWith(JSON.stringify(SCHEMA)) });
    expect((await run()).stdout).toBe('{"fixed":true}\n');
    expect(itemsOf(await run("--json"), "agent_message").at(-1).text).toBe('{"fixed":true}');
  });

  it("fail on an answer that does not fit", async () => {
    const { exec } = await serve(() => '{"fixed":"yes"}');
    const cwd = cwdWith(JSON.stringify(SCHEMA));
    const { code, stdout, stderr } = await runCli([...exec, ...flags, "Go"], { cwd });
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toMatch(/error: .*fixed/s);
    expect(existsSync(join(cwd, "answer.json"))).toBe(false);
  });

  it.each([
    "",
    "{",
    "[]",
    '{"fixed":true}',
    '{"type":"string","maxLength":null}',
    '{"items":{"type":"str"}}',
    '{"$ref":"#/$defs/gone"}',
  ])("refuse the schema %j before any request", async (schema) => {
    const { exec, server } = await serve([]);
    const { code, stderr } = await runCli([...exec, ...flags, "Go"], { cwd: cwdWith(schema) });
    expect(code).toBe(1);
    expect(stderr).toMatch(/error: .*schema/i);
    expect(server.requests).toEqual([]);
  });

  it.each(["missing/answer", "."])("refuse to write to %j before any request", async (path) => {
    const { exec, server } = await serve([]);
    expect((await runCli([...exec, "-o", path, "Go"])).stderr).toContain(`cannot be written to ${path}`);
    expect(server.requests).toEqual([]);
  });

  it("follow the user's link, but not one that a command made", async () => {
    const elsewhere = tempDir({ precious: "mine" });
    const { exec } = await serve(["One", runs(`ln -sf ${elsewhere}/precious answer`), "Two"]);
    const cwd = tempRepo();
    symlinkSync(join(elsewhere, "new"), join(cwd, "answer"));
    await runCli([...exec, "-o", "answer", "Go"], { cwd });
    expect(await runCli([...exec, "--yolo", "-o", "answer", "Go"], { cwd })).toMatchObject({
      code: 1,
      stdout: "Two\n",
    });
    expect(["new", "precious"].map((name) => readFileSync(join(elsewhere, name), "utf8"))).toEqual(["One", "mine"]);
  });
});

describeWith(["sandbox"], "what exec may change", () => {
  const write = [patches("*** Add File: new.txt", "+hi"), "Done"];

  it("is nothing by default, and the folder once it is trusted", async () => {
    const { exec } = await serve([...write, ...write, ...write]);
    const options = { cwd: tempRepo(), home: tempDir() };
    expect((await runCli([...exec, "Go"], options)).code).toBe(0);
    expect(readdirSync(options.cwd)).toEqual([".git"]);
    const trusted = await runCli([...exec, "--json", "--trust", "Go"], options);
    expect(itemsOf(trusted, "file_change")).toMatchObject([
      { changes: [{ path: join(options.cwd, "new.txt"), kind: "add" }], status: "completed" },
    ]);
    expect((await runCli([...exec, "Go"], options)).stderr).toContain("workspace-write");
  });

  it("includes the folders of --add-dir", async () => {
    const { exec } = await serve([runs("touch ../added/a ../other/b"), "Done"]);
    const cwd = tempRepo();
    for (const name of ["work", "added", "other"]) mkdirSync(join(cwd, name));
    const noTemp = ["slash_tmp", "tmpdir_env_var"].flatMap((key) => [
      "-c",
      `sandbox_workspace_write.exclude_${key}=true`,
    ]);
    await runCli([...exec, ...noTemp, "-s", "workspace-write", "-C", "work", "--add-dir", "added", "Go"], { cwd });
    expect([existsSync(join(cwd, "added/a")), existsSync(join(cwd, "other/b"))]).toEqual([true, false]);
  });

  it("does not grow when the model asks", async () => {
    const { exec } = await serve([runs("touch new.txt", { sandbox_permissions: "require_escalated" }), "Done"]);
    const cwd = tempRepo();
    const result = await runCli([...exec, "--json", "Go"], { cwd });
    expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining("warning:") });
    expect(itemsOf(result, "command_execution")).toMatchObject([{ exit_code: null, status: "failed" }]);
    expect(readdirSync(cwd)).toEqual([".git"]);
  });
});
