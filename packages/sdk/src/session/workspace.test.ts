import fs from "node:fs";
import { join } from "node:path";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { createLocalExecutor, textOf, undoLastTurn } from "../index.ts";
import { cleanEnv, open } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const model = testModel({ edit_tool_type: "replace" });
const sandbox = "danger-full-access";
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

const call = (name, input) => ({ calls: [{ name, input }] });
const run = (cmd) => call("exec_command", { cmd });
const read = (path) => call("read_file", { path });
const write = (path, content) => call("write_file", { path, content });
const results = ({ history }) => history.flatMap((item) => (item.type === "tool_result" ? textOf(item.content) : []));
const textIn = (cwd, name) => fs.readFileSync(join(cwd, name), "utf8");
const scripted = (steps, options) => open({ client: createScriptedClient(steps), model, sandbox, ...options });

describe("an executor", () => {
  /** One whose folder is called /only/there, and that sees nothing but JSON. */
  function elsewhere(real, changes = {}) {
    const local = { ...createLocalExecutor({ env: cleanEnv(), snapshots: tempDir() }), ...changes };
    const carry = (value, from, to) => value && JSON.parse(JSON.stringify(value).replaceAll(from, to));
    const remote = ([name, operation]) => [
      name,
      async (...args) => carry(await operation(...carry(args, "/only/there", real)), real, "/only/there"),
    ];
    return Object.fromEntries(Object.entries(local).map(remote));
  }

  it("serves every workspace tool, AGENTS.md and undo from a folder that exists only there", async () => {
    const real = tempDir({ "AGENTS.md": "Top rule", "sub/AGENTS.md": "Deep rule", "sub/a": "1\n", "p.png": PNG });
    const steps = [
      read("sub/a"),
      call("edit_file", { path: "/only/there/sub/a", old_string: "1", new_string: "2" }),
      call("apply_patch", "*** Begin Patch\n*** Add File: b\n+3\n*** End Patch"),
      call("view_image", { path: "p.png" }),
      call("exec_command", { cmd: "read word; echo $word > c; pwd", tty: true, yield_time_ms: 1 }),
      (request) => {
        const [, id] = /session ID (\d+)/.exec(JSON.stringify(request));
        return call("write_stdin", { session_id: Number(id), chars: "typed\n", yield_time_ms: 30_000 });
      },
      read("sub/a"),
      "Done.",
      "Nothing more.",
    ];
    const session = await scripted(steps, { cwd: "/only/there", executor: elsewhere(real) });
    const { diff } = await session.run("Go");
    expect(session.history.filter((item) => item.isError)).toEqual([]);
    expect(results(session).at(-2)).toContain("/only/there\r\n");
    expect(["sub/a", "b", "c"].map((name) => textIn(real, name))).toEqual(["2\n", "3\n", "typed\n"]);
    expect(diff).toContain("+++ b/sub/a");
    await session.run("Again");
    const rules = session.history
      .filter((item) => item.key?.startsWith("agents_md"))
      .map((item) => textOf(item.content));
    expect(rules).toEqual([
      expect.stringContaining("Top rule"),
      expect.stringMatching(/only\/there\/sub\n.*Deep rule/s),
    ]);
    expect((await session.rewind({ turns: 2 })).restored).toEqual([
      "/only/there/b",
      "/only/there/c",
      "/only/there/sub/a",
    ]);
  });

  it("that fails gives the model an error, and the turn goes on", async () => {
    const lost = () => Promise.reject(new Error("The container has gone."));
    const executor = elsewhere(tempDir(), { readOutput: lost, commitPatch: lost });
    const session = await scripted([run("true"), write("a", "1"), "Done."], { cwd: "/only/there", executor });
    await session.run("Go");
    expect(results(session)).toEqual(Array(2).fill(expect.stringContaining("The container has gone.")));
  });
});

describe("write_file", () => {
  it.each([
    ["a read", read("a.txt")],
    ["a cat", run("cat a.txt")],
  ])("counts %s from before a resume, unless the file has changed", async (_name, look) => {
    const options = { cwd: tempDir({ "a.txt": "1\n" }), home: tempDir() };
    const first = await scripted([look, "Read."], options);
    await first.run("Look");
    await first.close();
    const second = await scripted([write("a.txt", "x"), "No.", write("a.txt", "y"), "Yes."], {
      ...options,
      resume: first.id,
    });
    fs.writeFileSync(join(options.cwd, "a.txt"), "mine\n");
    await second.run("Write");
    expect(textIn(options.cwd, "a.txt")).toBe("mine\n");
    fs.writeFileSync(join(options.cwd, "a.txt"), "1\n");
    await second.run("Write");
    expect(textIn(options.cwd, "a.txt")).toBe("y");
  });

  it("counts neither a read in the same response nor one that was rewound", async () => {
    const cwd = tempDir({ a: "1\n2\n" });
    const both = { calls: [...read("a").calls, ...write("a", "x").calls] };
    const pages = [1, 2].map((offset) => call("read_file", { path: "a", offset, limit: 1 }));
    const session = await scripted([both, "No.", write("a", "y"), "No.", ...pages, write("a", "z"), "Yes."], { cwd });
    await session.run("One");
    await session.rewind();
    await session.run("Two");
    expect(textIn(cwd, "a")).toBe("1\n2\n");
    await session.run("Three");
    expect(textIn(cwd, "a")).toBe("z");
  });

  it("refuses a mask that the model has copied", async () => {
    const secret = "sk-made-up-0123456789";
    const cwd = tempDir({ a: `key=${secret}\n` });
    const copy = call("apply_patch", "*** Begin Patch\n*** Add File: b\n+key=[secret]\n*** End Patch");
    const session = await scripted([read("a"), write("a", "key=[secret]\nport=1\n"), copy, "No."], {
      cwd,
      secrets: [secret],
    });
    await session.run("Go");
    expect([results(session)[0], textIn(cwd, "a"), fs.readdirSync(cwd)]).toEqual([
      "key=[secret]\n",
      `key=${secret}\n`,
      ["a"],
    ]);
  });
});

it("applies permissions that are set during a turn from the next turn on", async () => {
  const cwd = tempDir();
  const widen = () => {
    session.setPermissions({ sandbox: "workspace-write" });
    return write("early", "");
  };
  const session = await scripted([widen, "No.", write("late", ""), "Yes."], { cwd, sandbox: "read-only" });
  await session.run("One");
  await session.run("Two");
  expect(fs.readdirSync(cwd)).toEqual(["late"]);
});

describe("rewind", () => {
  const steps = () => [write("a", "1"), "One.", run("printf 2 > a; touch b"), "Two."];

  it.each([
    [{}, "1", 1],
    [{ history: false }, "1", 2],
    [{ files: false }, "2", 1],
  ])("with %j, also in a later process", async (choice, text, turns) => {
    const options = { cwd: tempDir(), home: tempDir() };
    const first = await scripted(steps(), options);
    await first.run("One");
    await first.run("Two");
    await first.close();
    const session = await scripted([], { ...options, resume: first.id });
    expect((await session.diff()).diff).toMatch(/b\/a\n@@ -0,0 \+1 @@\n\+2\n.*b\/b\nnew file/s);
    await session.rewind(choice);
    expect([textIn(options.cwd, "a"), session.turns.length]).toEqual([text, turns]);
    await session.redo();
    expect([textIn(options.cwd, "a"), textIn(options.cwd, "b")]).toEqual(["2", ""]);
    expect((await undoLastTurn({ ...options, env: cleanEnv() })).restored).toHaveLength(2);
  });

  it("says so when it has no snapshots", async () => {
    const session = await scripted(steps());
    await session.run("One");
    expect(await session.rewind()).toMatchObject({ restored: [], notes: [expect.stringContaining("no snapshots")] });
  });
});
