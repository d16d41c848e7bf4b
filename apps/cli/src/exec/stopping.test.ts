import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cliEnv, cliPath, runCli, spawnCli, tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, vi } from "vitest";
import { itemsOf, runs, serve } from "../cli.fixture.ts";

const WAIT = { timeout: 30_000 };
const lingers = (then) => runs(`echo $$ > pid; ${then}`, { yield_time_ms: 30_000 });

async function commandPid(cwd) {
  await vi.waitFor(() => expect(readFileSync(join(cwd, "pid"), "utf8")).toMatch(/\n$/), WAIT);
  return Number(readFileSync(join(cwd, "pid"), "utf8"));
}

describe("stopping exec", () => {
  it.each(["SIGINT", "SIGTERM", "SIGHUP"])("with %s ends the command and the stream", async (signal) => {
    const { exec } = await serve([lingers("exec sleep 600"), "Again"]);
    const options = { cwd: tempRepo(), home: tempDir() };
    const { child, done } = spawnCli([...exec, "--json", "--yolo", "Go"], options);
    const pid = await commandPid(options.cwd);
    child.kill(signal);
    const result = await done;
    expect(result.code).toBe(1);
    expect(itemsOf(result, "command_execution")).toMatchObject([{ status: "failed" }]);
    expect(result.events.at(-1)).toMatchObject({ error: { code: "cancelled", message: `Stopped by ${signal}.` } });
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
    expect((await runCli([...exec, "resume", "--last", "Go on"], options)).stdout).toBe("Again\n");
  });

  it("with a crash still ends the stream", async () => {
    const { exec } = await serve([{ text: "Never", stopAfter: 1, ending: "hang" }]);
    const cwd = tempRepo({ "crash.cjs": 'process.on("SIGUSR2", () => { throw new Error("Boom"); });' });
    const { child, done, waitFor } = spawnCli([...exec, "--json", "Go"], {
      cwd,
      env: { NODE_OPTIONS: "-r ./crash.cjs" },
    });
    await waitFor(({ stdout }) => stdout.includes("turn.started"));
    child.kill("SIGUSR2");
    const { code, events } = await done;
    expect([code, events.at(-1).error]).toEqual([1, { code: "internal", message: "Boom" }]);
  });

  it("works while it waits for stdin, which it says", async () => {
    const { exec } = await serve([]);
    const { child, done, waitFor } = spawnCli([...exec, "--json", "Go"], { stdin: null });
    await waitFor(({ stderr }) => stderr.includes("Reading stdin"));
    child.kill("SIGINT");
    expect((await done).events.at(-1)).toMatchObject({ type: "turn.failed", error: { code: "cancelled" } });
  });

  it.each([
    ["the server", ""],
    ["stdin", null],
  ])("with --timeout works while %s hangs", async (_, stdin) => {
    const { exec } = await serve([{ text: "Never", stopAfter: 1, ending: "hang" }]);
    const { code, events } = await runCli([...exec, "--json", "--timeout", "0.5", "Go"], { stdin });
    expect([code, events.at(-1).error.code]).toEqual([1, "time_limit"]);
  });

  it("by closing its pipe is quiet, and ends the command", async () => {
    const cwd = tempRepo();
    let pid = 0;
    const { exec } = await serve([
      runs("echo $$ > pid; exec sleep 600", { yield_time_ms: 250 }),
      async () => {
        pid = await commandPid(cwd);
        running.child.stdout.destroy();
        return { text: "More", stopAfter: -1, ending: "hang" };
      },
    ]);
    const running = spawnCli([...exec, "--json", "--deltas", "--yolo", "Go"], { cwd });
    expect(await running.done).toMatchObject({ code: 141, stderr: "" });
    expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });

  it.runIf(existsSync("/dev/full"))("by a full disk says so", () => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = spawnSync(process.execPath, [cliPath, "--help"], {
      env: cliEnv(),
      stdio: [0, full, "pipe"],
    });
    closeSync(full);
    expect([status, String(stderr)]).toEqual([1, expect.stringContaining("ENOSPC")]);
  });
});

describe("a slow reader", () => {
  const pieces = Array.from({ length: 400 }, () => "x".repeat(10_000));

  it("gets all of a long answer", async () => {
    const { exec } = await serve([{ text: pieces, usage: { outputTokens: 1 } }]);
    const { child, done, waitFor } = spawnCli([...exec, "Go"]);
    child.stdout.pause();
    await waitFor(({ stderr }) => stderr.includes("tokens used"));
    child.stdout.resume();
    expect((await done).stdout).toHaveLength(4_000_001);
  });

  it("holds the turn back, but cannot keep a stopped run alive", async () => {
    const { exec, server } = await serve([{ text: pieces, ...runs("touch ran"), usage: { outputTokens: 1 } }, "Done"]);
    const cwd = tempRepo();
    const { child } = spawnCli([...exec, "--json", "--deltas", "--yolo", "--timeout", "3", "Go"], { cwd });
    child.stdout.removeAllListeners("data").pause();
    await vi.waitFor(() => expect(child.exitCode).toBe(1), WAIT);
    expect(existsSync(join(cwd, "ran"))).toBe(false);
    expect(server.requests.length).toBeLessThan(2);
  });
});
