import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { createSecretMask, type ToolEvent } from "@windlass/protocol";
import { describeWith } from "@windlass/test-support/needs";
import { describe, expect, it } from "vitest";
import { node, setUp } from "./commands.fixture.ts";

const streamed = (events: ToolEvent[]) => events.map((e) => (e.type === "command.output" ? e.text : "")).join("");

function behavesUnder(mode: "workspace-write" | "danger-full-access") {
  it("reports output, exit code and events", async () => {
    const { run, cwd } = setUp({ mode });
    const result = await run("echo a; echo b >&2; echo c; exit 3");
    expect(result.text).toMatch(
      /^Chunk ID: [0-9a-f]{6}\nWall time: \d+\.\d{4} seconds\nProcess exited with code 3\nOriginal token count: 2\nOutput:\na\nb\nc\n$/,
    );
    expect(result).toMatchObject({ exit_code: 3, output: "a\nb\nc\n", isError: undefined });
    expect(result.events[0]).toMatchObject({
      type: "command.started",
      cwd,
      argv: [expect.any(String), "-c", expect.any(String)],
    });
    expect(streamed(result.events)).toBe("a\nb\nc\n");
    expect(result.events.at(-1)).toMatchObject({ type: "command.completed", exitCode: 3, output: "a\nb\nc\n" });
  });

  it("writes to /dev/stdout and /dev/stderr, with stdin closed", async () => {
    const { run } = setUp({ mode });
    for (const word of ["first", "again"]) {
      expect((await run(`echo ${word} > /dev/stderr; echo b > /dev/stdout; cat`)).output).toBe(`${word}\nb\n`);
    }
  });

  it("gives a signal as 128 plus its number", async () => {
    expect((await setUp({ mode }).run("kill -9 $$")).exit_code).toBe(137);
  });

  it("keeps concurrent commands apart", async () => {
    const { run } = setUp({ mode });
    const numbers = Array.from({ length: 8 }, (_, n) => n);
    const results = await Promise.all(numbers.map((n) => run(`echo ${n}`)));
    expect(results.map(({ output }) => output)).toEqual(numbers.map((n) => `${n}\n`));
  });

  it("reports a long command through the call that polls it", async () => {
    const { run, write } = setUp({ mode });
    const first = await run("echo one; until [ -e go ]; do sleep 0.05; done; echo two", { yield_time_ms: 1 });
    expect(first.text).toContain(`Process running with session ID ${first.session_id}`);
    expect((await write(first.session_id, "text")).text).toContain("tty: true");
    await run("touch go");
    const second = await write(first.session_id, "");
    expect(first.output + second.output).toBe("one\ntwo\n");
    expect(streamed([...first.events, ...second.events])).toBe("one\ntwo\n");
    expect(second.events.at(-1)).toEqual({
      type: "command.completed",
      commandId: first.session_id,
      exitCode: 0,
      output: "one\ntwo\n",
    });
    expect(await write(first.session_id, "")).toMatchObject({ isError: true, text: expect.stringContaining("none") });
  });

  it("types into a terminal, where Ctrl-C reaches the command alone", async () => {
    const { run, write } = setUp({ mode });
    const script = `process.on("SIGINT", () => console.log("caught")); console.log("tty", process.stdout.isTTY);
      process.stdin.on("data", (line) => { console.log("got", String(line).trim()); process.exit(4); })`;
    const first = await run(node(script), { tty: true, yield_time_ms: 1 });
    let seen = first.output;
    const until = async (text: string, chars: string) => {
      seen += (await write(first.session_id, chars)).output;
      while (!seen.includes(text)) seen += (await write(first.session_id, "\u0015")).output;
    };
    await until("tty true\r\n", "\u0015");
    await until("caught", "\u0003");
    let last = await write(first.session_id, "héllo\n");
    while (last.exit_code === undefined) last = await write(first.session_id, "");
    expect(last.events.at(-1)).toMatchObject({
      exitCode: 4,
      output: expect.stringContaining("héllo\r\ngot héllo\r\n"),
    });
  });

  it("loses none of a terminal's output at exit", async () => {
    const { events } = await setUp({ mode }).run("seq 1 20000", { tty: true });
    expect(streamed(events)).toBe(Array.from({ length: 20_000 }, (_, n) => `${n + 1}\r\n`).join(""));
  });
}

describe("without a sandbox", () => behavesUnder("danger-full-access"));
describeWith(["sandbox"], "in the sandbox", () => behavesUnder("workspace-write"));

describe("exec_command", () => {
  const mode = "danger-full-access";

  it("offers escalation only when approval is possible, in little space", async () => {
    const { commands } = setUp();
    const sent = async (approvalPolicy: "never" | "on-request") =>
      JSON.stringify(
        (await commands.tools({ approvalPolicy }))
          .slice(0, 2)
          .map(({ spec }) => ({ ...spec, outputSchema: undefined })),
      );
    expect(await sent("never")).not.toContain("sandbox_permissions");
    expect(await sent("on-request")).toContain("require_escalated");
    expect((await sent("on-request")).length).toBeLessThan(1350);
  });

  it("tolerates nulls and parameters that it did not offer", async () => {
    const extras = { workdir: null, shell: "", tty: null, prefix_rule: ["echo"], yield_time_ms: "30000", login: true };
    expect((await setUp({ mode }).run("echo ok", extras)).output).toBe("ok\n");
  });

  it("names a missing argument", async () => {
    const result = await setUp({ mode }).call("exec_command", { command: "ls" });
    expect(result).toMatchObject({ isError: true, text: expect.stringMatching(/Invalid arguments.*cmd/s) });
  });

  it("runs in the working directory and shell that it is given", async () => {
    const { run, cwd } = setUp({ mode, files: { "ws/a b/file": "" } });
    const { output } = await run("pwd; echo $0", { workdir: "a b", shell: "sh" });
    expect(output.split("\n")).toEqual([realpathSync(join(cwd, "a b")), expect.stringMatching(/\/sh$/), ""]);
  });

  it.each([
    ["true", { workdir: "missing" }, "is not a folder"],
    ["true", { shell: "no-such-shell" }, "was not found"],
    [`: ${"x".repeat(3_000_000)}`, {}, "longer than the system allows"],
    ["echo \0", {}, "null bytes"],
  ])("explains command %# that cannot start", async (cmd, args, cause) => {
    const { run } = setUp({ mode });
    const result = await run(cmd, args);
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining(cause) });
    expect(result.events).toMatchObject([{ type: "command.started" }, { type: "command.completed", exitCode: -1 }]);
    expect((await run("echo next")).output).toBe("next\n");
  });

  it("uses a login shell only when settings allow", async () => {
    const files = { "home/.profile": "export FROM_PROFILE=yes" };
    const cmd = 'echo "[$FROM_PROFILE]"';
    expect((await setUp({ mode, files }).run(cmd, { login: true })).output).toBe("[]\n");
    const { run } = setUp({ mode, files, allowLoginShell: true });
    expect((await run(cmd)).output).toContain("[yes]\n");
    expect((await run(cmd, { login: false })).output).toBe("[]\n");
  });

  it("cuts the middle to the smaller of the two budgets", async () => {
    const { run } = setUp({ mode });
    const { output } = await run("seq 1 1000", { max_output_tokens: 5 });
    expect(output).toBe(
      "Warning: truncated output (original token count: 974)\nTotal output lines: 1000\n\n1\n2\n3\n4\n5\n…969 tokens truncated…\n999\n1000\n",
    );
    const capped = await run("seq 1 1000", { max_output_tokens: 9999 }, { outputBudget: { mode: "tokens", limit: 5 } });
    expect(capped.output).toBe(output);
  });

  it("keeps the start and end of a flood, and caps what it streams", async () => {
    const result = await setUp({ mode }).run("echo start; yes | head -c 20000000; echo end");
    expect(result.output).toMatch(/^Warning: .* 5000003\)\n\.\.\. \d+ bytes omitted \.\.\.\n\nstart\n.*y\nend\n$/s);
    expect(streamed(result.events)).toMatch(/Live output stops after 1 MiB.*\n$/);
    expect(streamed(result.events).length).toBeLessThan(1024 * 1024 + 100);
    const last = result.events.at(-1);
    expect(last?.type === "command.completed" && last.output.length).toBeLessThanOrEqual(1024 * 1024);
  });

  it("sends one event at a time to a slow reader", async () => {
    const seen: ToolEvent[] = [];
    let busy = false;
    const emit = async (event: ToolEvent) => {
      expect(busy).toBe(false);
      busy = true;
      await new Promise((resolve) => setTimeout(resolve, 30));
      seen.push(event);
      busy = false;
    };
    await setUp({ mode }).run("for n in 1 2 3 4 5; do echo $n; sleep 0.01; done", {}, { emit });
    expect(streamed(seen)).toBe("1\n2\n3\n4\n5\n");
    expect(seen.at(-1)?.type).toBe("command.completed");
  });

  it("masks a secret that arrives in pieces or would be cut in half", async () => {
    const secrets = createSecretMask(["sk-made-up-0123456789"]);
    const cmd = "printf sk-made-up; sleep 0.1; printf -- '-0123456789 \\303'; sleep 0.1; printf '\\251'; seq 1 100";
    const result = await setUp({ mode }).run(cmd, { max_output_tokens: 8 }, { secrets });
    expect(result.output).toContain("[secret] é");
    expect(JSON.stringify([result.text, result.events.slice(1)])).not.toContain("sk-made");
  });
});

describe("apply_patch in a command", () => {
  const patch = "*** Begin Patch\n*** Add File: a.txt\n+$HOME `x` \\n\n*** End Patch\n";
  const patching = () => setUp({ mode: "danger-full-access", files: { "ws/a b/c/file": "" } });

  it.each([
    [`apply_patch <<'EOF'\n${patch}EOF`, ""],
    [`applypatch <<EOF\n${patch}EOF\n`, ""],
    [`cd "a b" && cd c && apply_patch <<"END"\n${patch}END`, "a b/c"],
    [`# edit\napply_patch <<-'EOF'\n${patch.replace(/^(?=.)/gm, "\t")}\tEOF`, ""],
    [`apply_patch '${patch}'`, ""],
    [`apply_patch <<'EOF'\n${patch}`, ""],
  ])("hands %j over", async (cmd, folder) => {
    const { run, cwd } = patching();
    expect((await run(cmd)).events).toMatchObject([{ type: "patch.started" }, { applied: true }]);
    expect(readFileSync(join(cwd, folder, "a.txt"), "utf8")).toBe("$HOME `x` \\n\n");
  });

  it.each([
    `apply_patch <<'EOF'\n${patch}EOF\ntouch ran`,
    `touch ran && apply_patch <<'EOF'\n${patch}EOF`,
    `cd "$(touch ran)" && apply_patch <<'EOF'\n${patch}EOF`,
    `cd a || apply_patch <<'EOF'\n${patch}EOF`,
  ])("runs no part of %j", async (cmd) => {
    const { run, cwd } = patching();
    expect(await run(cmd)).toMatchObject({ isError: true, text: expect.stringContaining("Nothing ran") });
    expect(readdirSync(cwd).sort()).toEqual(["README.md", "a b"]);
  });

  it("applies nothing where cd would fail", async () => {
    const { run, cwd } = patching();
    expect((await run(`cd absent && apply_patch <<'EOF'\n${patch}EOF`)).text).toContain("absent is not a folder");
    expect(readdirSync(cwd).sort()).toEqual(["README.md", "a b"]);
  });

  it("leaves text that only mentions it to the shell", async () => {
    const { run, cwd } = patching();
    const text = `apply_patch <<'EOF'\n${patch}EOF\n`;
    expect((await run(`cat <<'DOC'\n${text}DOC`)).output).toBe(text);
    expect(readdirSync(cwd).sort()).toEqual(["README.md", "a b"]);
  });
});
