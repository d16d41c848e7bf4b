import { execFileSync, spawn } from "node:child_process";
import { chmodSync, closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, onTestFinished } from "vitest";
import { node, setUp, sleeper } from "./commands.fixture.ts";

const patiently = { timeout: 30_000 };

/** Starts a command in a session of its own, as a daemon does. */
const daemon = (command: string) =>
  node(`require("child_process").spawn("sh", ["-c", "exec ${command}"], { detached: true, stdio: "ignore" }).unref()`);

/** Node's arguments for a process of its own that calls `host`, with Vite to load the sources. */
function hostArguments(mode: string, cmd: string) {
  const script = `import { createViteServer } from "vitest/node";
    const [fixture, ...args] = process.argv.slice(1);
    const vite = await createViteServer({
      configFile: false,
      resolve: { alias: { "@windlass/test-support": process.cwd() + "/test-support/src" } },
      ssr: { resolve: { conditions: ["@windlass/source", "node"] } },
      server: { middlewareMode: true, ws: false, watch: null },
      optimizeDeps: { noDiscovery: true },
    });
    await (await vite.ssrLoadModule(fixture)).host(...args);
    await vite.close();`;
  const fixture = fileURLToPath(new URL("host.fixture.ts", import.meta.url));
  return ["--input-type=module", "-e", script, fixture, mode, tempDir(), cmd];
}

function behavesUnder(mode: "workspace-write" | "danger-full-access") {
  it("returns while a child holds the pipe, and ends what is left on close", async () => {
    const { run, commands } = setUp({ mode });
    const { command, count } = sleeper();
    expect(await run(`${command} & ${daemon(command)}; echo done`)).toMatchObject({ exit_code: 0, output: "done\n" });
    await run(command, { yield_time_ms: 1 });
    await run(command, { yield_time_ms: 1, tty: true });
    await commands.endTurn({ cancelled: false });
    await expect.poll(count, patiently).toBe(4);
    await commands.close();
    expect(count()).toBe(0);
    expect(await run("echo late")).toMatchObject({ isError: true });
  });

  it("lets a child that was left behind go on printing, apart from later commands", async () => {
    const { run } = setUp({ mode });
    await run("(until [ -e go ]; do sleep 0.02; done; seq 1 100000 && touch survived) &");
    expect((await run("touch go; until [ -e survived ]; do sleep 0.02; done; echo mine")).output).toBe("mine\n");
  });

  it.each([false, true])("settles a cancelled call only when its children are gone (tty: %s)", async (tty) => {
    const { run } = setUp({ mode });
    const { command, count } = sleeper();
    const controller = new AbortController();
    const cmd = `${daemon(command)}; trap '' TERM HUP; ${command} & env -i ${command}; true`;
    const call = run(cmd, { tty }, { signal: controller.signal });
    await expect.poll(count, patiently).toBe(3);
    controller.abort();
    const result = await call;
    expect(count()).toBe(0);
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining("aborted by user") });
    expect(result.events.at(-1)?.type).toBe("command.completed");
    expect((await run("echo usable")).output).toBe("usable\n");
  });

  it("ends the processes of a cancelled turn, and no others", async () => {
    const { run, commands } = setUp({ mode });
    const [earlier, later] = [sleeper(), sleeper()];
    await run(earlier.command, { yield_time_ms: 1 });
    await commands.endTurn({ cancelled: false });
    await run(later.command, { yield_time_ms: 1 });
    await run(`${later.command} &`);
    await expect.poll(() => [earlier.count(), later.count()], patiently).toEqual([1, 2]);
    await commands.endTurn({ cancelled: true });
    expect([earlier.count(), later.count()]).toEqual([1, 0]);
  });

  it("interrupts a command that has no terminal", async () => {
    const { run, write } = setUp({ mode });
    const { command, count } = sleeper();
    const { session_id } = await run(command, { yield_time_ms: 1 });
    expect((await write(session_id, "\u0003")).exit_code).toBe(143);
    expect(count()).toBe(0);
  });

  it("does not hang on input that a command never reads", async () => {
    const { run, write } = setUp({ mode });
    const { session_id } = await run(sleeper().command, { tty: true, yield_time_ms: 1 });
    expect((await write(session_id, "line\n".repeat(200_000))).text).toMatch(/did not take the last \d+ bytes/);
  });

  it.runIf(process.platform === "linux")("leaves no descriptor open", async () => {
    const session = async () => {
      const { run, commands } = setUp({ mode });
      await Promise.all([run("true"), run("true", { tty: true }), run("sleep 60 &"), run("echo \0", { tty: true })]);
      await commands.close();
    };
    const open = () => readdirSync("/proc/self/fd").length;
    await session();
    const before = open();
    for (let n = 0; n < 3; n++) await session();
    await expect.poll(open, patiently).toBeLessThanOrEqual(before);
  });

  it("leaves nothing behind when its host is killed", async () => {
    const { command, count } = sleeper();
    const host = spawn(process.execPath, hostArguments(mode, `${command} & ${command}`), { stdio: "ignore" });
    onTestFinished(() => void host.kill());
    await expect.poll(count, patiently).toBe(2);
    host.kill("SIGKILL");
    await expect.poll(count, patiently).toBe(0);
  });

  it("passes on no descriptor that its host was started with", () => {
    const log = join(tempDir(), "log");
    const fd = openSync(log, "w");
    const stdio = [...Array(60).fill("ignore"), fd];
    execFileSync(process.execPath, hostArguments(mode, "echo leaked >&60"), { stdio });
    closeSync(fd);
    expect(readFileSync(log, "utf8")).toBe("");
  });

  it("adds under 50 MB for 200 MB of output, and lets its host exit", () => {
    const args = hostArguments(mode, "yes 'a line of output, é' | head -c 200000000; echo last");
    const { value, added } = JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
    expect(value).toMatchObject({ exit_code: 0, output: expect.stringMatching(/last\n$/) });
    expect(added).toBeLessThan(50e6);
  });
}

describe("without a sandbox", () => behavesUnder("danger-full-access"));
describeWith(["sandbox"], "in the sandbox", () => behavesUnder("workspace-write"));

it.runIf(process.platform === "linux")(
  "leaves nothing behind when its host is killed as the sandbox starts",
  async () => {
    const { command, count } = sleeper();
    const bin = tempDir({ bwrap: `#!/bin/sh\n${command}; true\n` });
    chmodSync(join(bin, "bwrap"), 0o755);
    const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
    const host = spawn(process.execPath, hostArguments("read-only", "true"), { env, stdio: "ignore" });
    onTestFinished(() => void host.kill());
    await expect.poll(count, patiently).toBe(1);
    host.kill("SIGKILL");
    await expect.poll(count, patiently).toBe(0);
  },
);

it("refuses a 65th running command", async () => {
  const { run } = setUp({ mode: "danger-full-access" });
  const results = await Promise.all(Array.from({ length: 65 }, () => run("sleep 600", { yield_time_ms: 1 })));
  expect(results.filter(({ isError }) => isError)).toMatchObject([{ text: expect.stringContaining("64 commands") }]);
});
