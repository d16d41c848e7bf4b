import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runCli, spawnCli, tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, vi } from "vitest";
import { runs, serve } from "../cli.fixture.ts";

async function setUp() {
  const { exec, server } = await serve((_, index) => ({ text: `Answer ${index}`, usage: { inputTokens: 100 } }));
  const options = { cwd: tempRepo(), home: tempDir() };
  const run = (args, more = {}) => runCli([...exec, "--json", ...args], { ...options, ...more });
  const threadOf = async (args, more = {}) => (await run(args, more)).events[0].thread_id;
  return { server, options, run, threadOf };
}

describe("past conversations", () => {
  it("resume under the same id, with the thread's total usage", async () => {
    const { server, run, threadOf } = await setUp();
    const id = await threadOf(["First"]);
    const { events } = await run(["resume", id], { stdin: "Second" });
    expect([events[0].thread_id, events.at(-1).usage.input_tokens]).toEqual([id, 200]);
    expect(server.requests[1].raw).toMatch(/First.*Answer 0.*Second/);
  });

  it("resume the folder's latest, or with --all any folder's", async () => {
    const { threadOf } = await setUp();
    const here = await threadOf(["Here"]);
    const there = await threadOf(["There"], { cwd: tempRepo() });
    expect(await threadOf(["resume", "--last", "--all", "Next"])).toBe(there);
    expect(await threadOf(["resume", "--last", "Next"])).toBe(here);
  });

  it("finish a killed turn when there is no prompt, and run no call again", async () => {
    const { exec, server } = await serve([
      runs("echo once >> log"),
      { text: "Cut", stopAfter: -1, ending: "hang" },
      "Done",
    ]);
    const options = { cwd: tempRepo(), home: tempDir() };
    const first = spawnCli([...exec, "--yolo", "Go"], options);
    await vi.waitFor(() => expect(server.requests).toHaveLength(2), { timeout: 45_000 });
    first.child.kill("SIGKILL");
    await first.done;
    const resume = () => runCli([...exec, "--yolo", "resume", "--last"], options);
    expect(await resume()).toMatchObject({ code: 0, stdout: "Done\n" });
    expect(server.requests[2].body.input).toEqual(server.requests[1].body.input);
    expect(readFileSync(join(options.cwd, "log"), "utf8")).toBe("once\n");
    expect(await resume()).toMatchObject({ code: 1, stderr: expect.stringContaining("no unfinished turn") });
  });

  it("fork without changing the original", async () => {
    const { server, threadOf } = await setUp();
    const id = await threadOf(["First"]);
    expect(await threadOf(["fork", id, "Aside"])).not.toBe(id);
    await threadOf(["resume", id, "Second"]);
    expect(server.requests[1].raw).toMatch(/First.*Aside/);
    expect(server.requests[2].raw).not.toContain("Aside");
  });

  it.each([["0194f000-0000-7000-8000-000000000000"], ["--last"]])(
    "fail to resume %s when there is none",
    async (choice) => {
      const { run } = await setUp();
      const { code, events } = await run(["resume", choice, "Next"]);
      expect([code, events.at(-1).error.code]).toEqual([1, "not_found"]);
    },
  );

  it("are listed by folder", async () => {
    const { options, threadOf } = await setUp();
    const id = await threadOf(["Fix \x1b[2J it"]);
    await threadOf(["Elsewhere"], { cwd: tempRepo() });
    expect((await runCli(["conversations"], options)).stdout).toMatch(new RegExp(`^${id} .* Fix \\\\x1b\\[2J it\n$`));
    const all = await runCli(["conversations", "--all", "--json"], options);
    expect(JSON.parse(all.stdout)).toMatchObject([{ title: "Elsewhere" }, { id, cwd: options.cwd }]);
  });

  it("are not kept with --ephemeral, which writes nothing", async () => {
    const { options, run } = await setUp();
    expect((await run(["--ephemeral", "Secret"])).code).toBe(0);
    expect(readdirSync(options.home)).toEqual([]);
  });

  it("replay from a recording with no provider", async () => {
    const { options, run } = await setUp();
    await run(["--record", "run.jsonl", "First"]);
    const replay = (prompt) => runCli(["exec", "--replay", "run.jsonl", prompt], options);
    expect(await replay("First")).toMatchObject({ code: 0, stdout: "Answer 0\n" });
    expect(await replay("Other")).toMatchObject({ code: 1, stderr: expect.stringMatching(/error: .*Other/s) });
  });
});
