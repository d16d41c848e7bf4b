import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cliPath, runCli, spawnCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, vi } from "vitest";
import { itemsOf, runs, serve } from "./cli.fixture.ts";
import { escalated, LONG, setUp } from "./interactive/terminal.fixture.ts";

const V2 = ["-c", "agents.version=v2"];
const spawns = (...names) => ({
  calls: names.map((task_name) => ({ name: "agents__spawn_agent", arguments: { task_name, message: "Work" } })),
});
const verdict = (outcome) => JSON.stringify({ outcome, rationale: "As asked.", risk_level: "low" });
const REVIEW = {
  findings: [],
  overall_correctness: "patch is correct",
  overall_explanation: "Nothing wrong.",
  overall_confidence_score: 1,
};

/** A script for each speaker, whose last reply repeats. */
function cast(scripts) {
  const counts = {};
  return (request) => {
    const isReviewer = /You (decide one request|review a change)/.test(request.raw);
    const who = isReviewer ? "reviewer" : (/You are now the subagent \/root\/(\w+)/.exec(request.raw)?.[1] ?? "root");
    counts[who] = (counts[who] ?? 0) + 1;
    const reply = scripts[who][Math.min(counts[who], scripts[who].length) - 1];
    return typeof reply === "function" ? reply(request) : reply;
  };
}

describeWith(["sandbox"], "subagents in exec", () => {
  it.each(["responses", "chat", "messages"])("run three at once on %s: one fails, and one asks", async (wire) => {
    let arrived = 0;
    const together = (reply) => async () => {
      arrived++;
      await vi.waitUntil(() => arrived === 3, { timeout: 30_000 });
      return reply;
    };
    const { exec, server } = await serve(
      cast({
        root: [spawns("works", "fails", "asks"), "Done."],
        works: [together(runs("echo made > made.txt")), { text: "Made it.", usage: { inputTokens: 1e6 } }],
        fails: [together({ status: 400, body: { error: { message: "No luck." } } })],
        asks: [together(escalated("touch asked.txt")), "Asked."],
        reviewer: [verdict("allow")],
      }),
    );
    const cwd = tempRepo();
    const result = await runCli([...exec, ...V2, "--wire", wire, "--json", "--approve-for-me", "Go"], { cwd });
    expect([result.code, readdirSync(cwd).sort()]).toEqual([0, [".git", "asked.txt", "made.txt"]]);
    expect(new Set(itemsOf(result, "collab_tool_call").flatMap((item) => item.receiver_thread_ids)).size).toBe(3);
    expect(itemsOf(result, "command_execution")).toMatchObject([{ exit_code: 0 }, { exit_code: 0 }]);
    expect(itemsOf(result, "error")).toMatchObject([
      { message: expect.stringMatching(/\/root\/fails failed.*No luck/) },
    ]);
    expect(itemsOf(result, "approval_review")).toMatchObject([{ outcome: "allow", rationale: "As asked." }]);
    expect(result.events.at(-1).usage.input_tokens).toBeGreaterThan(1e6);
    for (const words of ["Made it.", "Agent errored", "Asked."]) expect(server.requests.at(-1).raw).toContain(words);
  });

  it.each(["SIGINT", "SIGKILL"])("leave no process after %s, and a resume has their results", async (signal) => {
    const mark = `600.${process.pid}${signal.length}`;
    const isRunning = () => execFileSync("ps", ["-eo", "args"], { encoding: "utf8" }).includes(`sleep ${mark}`);
    const { exec, server } = await serve(
      cast({
        root: [spawns("quick", "slow"), "Waiting."],
        quick: ["Quick result."],
        slow: [runs(`touch started; sleep ${mark}`, { yield_time_ms: 30_000 })],
      }),
    );
    const options = { cwd: tempRepo(), home: tempDir() };
    const { child, done, waitFor } = spawnCli([...exec, ...V2, "-s", "workspace-write", "Go"], options);
    await waitFor(
      ({ stderr }) => stderr.includes("/root/quick has finished") && stderr.includes("[/root/slow] $ touch"),
    );
    await vi.waitUntil(() => existsSync(join(options.cwd, "started")) && isRunning(), { timeout: 30_000 });
    child.kill(signal);
    await done;
    await vi.waitUntil(() => !isRunning(), { timeout: signal === "SIGINT" ? 1 : 10_000 });
    expect((await runCli([...exec, ...V2, "resume", "--last", "And?"], options)).code).toBe(0);
    const { raw } = server.requests.at(-1);
    expect([raw.match(/Quick result/g).length, raw.match(/was interrupted/g).length]).toEqual([1, 1]);
    expect(raw).not.toContain("You are now the subagent");
  });
});

describeWith(["sandbox"], "reviews in exec", () => {
  it("end with turn.failed after three denials", async () => {
    const { exec } = await serve(cast({ root: [escalated("touch x")], reviewer: [verdict("deny")] }));
    const result = await runCli([...exec, "--json", "--approve-for-me", "Go"]);
    expect(itemsOf(result, "command_execution").map((item) => item.status)).toEqual(Array(3).fill("declined"));
    expect([result.code, result.events.at(-1).error.code]).toEqual([1, "denied"]);
  });

  it("print a review as text or with its findings, and refuse a wrong target", async () => {
    const { provider, exec, server } = await serve(() => JSON.stringify(REVIEW));
    const review = (...args) =>
      runCli(["review", ...provider, "-c", "model=gpt-5.5", "-c", "review_model=gpt-5.4", ...args]);
    expect(await review("--uncommitted")).toMatchObject({ code: 0, stdout: "Nothing wrong.\n" });
    const json = await runCli([...exec, "review", "--json", "-"], { stdin: "Look at the parser" });
    expect(itemsOf(json, "code_review")).toMatchObject([REVIEW]);
    expect(json.events.at(-1).usage.input_tokens).toBeGreaterThan(0);
    expect(server.requests.map(({ body }) => body.model)).toEqual(["gpt-5.4", "gpt-5.5"]);
    expect(server.requests[1].raw).toContain("Look at the parser");
    expect(await review("--base", "nowhere")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("branch nowhere"),
    });
    expect([(await review()).code, (await review("--uncommitted", "Also this")).code]).toEqual([2, 2]);
    expect(server.requests).toHaveLength(2);
  });
});

it("loads no code for children, and sends at most 8 KB, for a model in no catalog", async () => {
  const { provider, server } = await serve(() => "Hi");
  const loadsAgents = async (model) => {
    const folder = tempDir();
    await runCli(["exec", ...provider, "-m", model, "Hi"], { env: { NODE_V8_COVERAGE: folder } });
    const scripts = readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")).result);
    const own = scripts.filter(({ url }) => url.startsWith("file:") && url.includes(join(cliPath, "..")));
    return own.some(({ url }) => /multi_agent_v1|You decide one request/.test(readFileSync(new URL(url), "utf8")));
  };
  expect([await loadsAgents("unknown-model"), await loadsAgents("gpt-5.5")]).toEqual([false, true]);
  expect(Buffer.byteLength(server.requests[0].raw)).toBeLessThanOrEqual(8192);
});

describeWith(["tmux", "sandbox"], "the terminal", () => {
  it("asks for a subagent, shows its work, and reviews", LONG, async () => {
    const script = cast({
      root: [spawns("a"), "Noted."],
      a: [escalated("touch asked"), "Ok."],
      reviewer: [JSON.stringify(REVIEW)],
    });
    const { terminal, cwd } = await setUp(script);
    await terminal.shell("windlass -s workspace-write -c agents.version=v2");
    await terminal.idle();
    await terminal.send("Go");
    await terminal.answer("The subagent /root/a asks for this", "y");
    await terminal.sees("[/root/a] Ran touch asked");
    await terminal.sees("The agent /root/a has finished");
    expect(existsSync(join(cwd, "asked"))).toBe(true);
    await terminal.idle();
    await terminal.send("/review");
    await terminal.sees("• Nothing wrong.");
  });
});
