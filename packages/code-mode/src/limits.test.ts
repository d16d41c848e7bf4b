import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { gate, openCodeMode, testTool } from "./code-mode.fixture.ts";
import { createCodeMode } from "./index.ts";

const LOOPS = {
  "a loop": "for (;;);",
  "a loop that catches": "for (;;) try { for (;;); } catch {}",
  "a chain of microtasks": "for (;;) await 0;",
  "a regular expression": '/(a+)+b/.test("a".repeat(99))',
  "a timer": "await new Promise(() => setTimeout(() => { for (;;); }))",
  "a loop of stores": 'for (let n = 0; ; n++) store("n", n);',
};

const EXCESSES = {
  "large strings": ['const a = []; for (;;) a.push("x".repeat(1e6) + a.length);', "out of memory: it may use 32 MiB"],
  "small objects": ["const a = []; for (;;) a.push({ a });", "out of memory"],
  "buffers, whose failure is caught": ["const a = []; for (;;) try { a.push(new Uint8Array(1e6)) } catch {}", "memory"],
  "calls that are never awaited": ['const big = "x".repeat(1e4); for (;;) tools.gate(big);', "out of memory"],
  recursion: ["const f = () => f() + 1; f();", "call stack size exceeded"],
  "recursion in a parser": ['JSON.parse("[".repeat(1e6));', "call stack size exceeded"],
  "many outputs": ['for (;;) try { text("x") } catch {}', "wrote too much"],
  "large outputs": ['const big = "x".repeat(1e6); for (;;) text(big);', "wrote too much"],
  timers: ["for (;;) setTimeout(() => {}, 1e6);", "10,000 timers"],
  "stored values": ['for (let n = 0; ; n++) store(n, "x".repeat(1e6));', "The store holds at most"],
};

describe("a script ends as a result, and the next one runs, after", () => {
  it.each(Object.entries(LOOPS))("%s without end", async (_, source) => {
    const { exec } = openCodeMode([], { cpuLimitMs: 500 });
    expect(await exec(source)).toMatchObject({ isError: true, text: expect.stringContaining("ran out of time") });
    expect((await openCodeMode().exec("text(1)")).text).toBe("1");
  });

  it.each(Object.entries(EXCESSES))("too much of %s", async (_, [source, problem]) => {
    const { exec } = openCodeMode([gate().tool], { memoryLimitMb: 32 });
    const { status, text } = await exec(`// @exec: {"yield_time_ms": 55000}\nstore("k", 1); text("kept"); ${source}`);
    expect(status).toBe("Script failed");
    expect(text).toMatch(new RegExp(`^kept\n.*${problem}`, "s"));
    expect(text.length).toBeLessThan(42_000);
    expect((await exec('text(load("k"))')).text).toBe("1");
  });
});

it.each([
  ...Object.entries(LOOPS),
  ["a memory bomb", "const a = []; for (;;) { a.push(new Uint8Array(1e5)); for (let n = 0; n < 1e6; n++); }"],
  ["a flood", 'for (;;) { text("x"); for (let n = 0; n < 1e5; n++); }'],
])("a script is cancelled during %s", async (_, source) => {
  const { tool, signals } = gate();
  const controller = new AbortController();
  const running = openCodeMode([tool]).exec(`tools.gate(); ${source}`, { signal: controller.signal });
  await vi.waitFor(() => expect(signals).toHaveLength(1), 30_000);
  controller.abort();
  expect((await running).status).toBe("Script terminated");
  expect(signals[0].aborted).toBe(true);
});

it("does not count waiting as computing, and stops only the script that is at fault", async () => {
  const { tool, release } = gate();
  const { exec, wait } = openCodeMode([tool], { cpuLimitMs: 3000 });
  await exec("yield_control(); text(await tools.gate())");
  expect((await exec("for (;;);")).text).toContain("it may compute for 3 seconds");
  release();
  expect(await wait({ cell_id: "1", yield_time_ms: 50_000 })).toMatchObject({ text: "opened" });
});

it("refuses one call that is too large, and takes a large result", async () => {
  const { exec } = openCodeMode([testTool("big", async () => ({ content: [], value: "é".repeat(5e6) }))]);
  const { text } = await exec('await tools.big("x".repeat(9e6)).catch(text); text((await tools.big()).length)');
  expect(text).toBe("A tool's input may be at most 8 MiB.\n5000000");
});

it("lets a script take most of its memory in the middle of its work", async () => {
  const { exec } = openCodeMode([testTool("ping", async () => ({ content: [], value: 1 }))]);
  const source = "await tools.ping(); const a = new Uint8Array(2e8); await 0; text(a.length + (await tools.ping()))";
  expect((await exec(source)).text).toBe("200000001");
  expect((await exec("await 0; new Uint8Array(5e7); null.x")).text).toContain("TypeError");
});

it("refuses limits that cannot work", () => {
  expect(() => createCodeMode({ memoryLimitMb: 1 })).toThrow("memoryLimitMb cannot be 1");
  expect(() => createCodeMode({ cpuLimitMs: Number.NaN })).toThrow("cpuLimitMs cannot be NaN");
});

it("does not count the time for which its process was suspended", async () => {
  const program = `
    const { createCodeMode } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url).href)});
    const { createSecretMask } = await import("@windlass/protocol");
    const [exec] = createCodeMode({ cpuLimitMs: 2000 }).tools({ listed: [{ spec: { name: "go", kind: "freeform" } }], deferred: [] });
    const { content } = await exec.run("tools.go(); const end = Date.now() + 3300; while (Date.now() < end);", {
      signal: new AbortController().signal, outputBudget: { mode: "tokens", limit: 100 }, secrets: createSecretMask([]),
      callTool: async () => (console.log("busy"), { content: [] }),
    });
    console.log(content[0].text);`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", program], { cwd: import.meta.dirname });
  await once(child.stdout, "data");
  child.kill("SIGSTOP");
  await setTimeout(3000);
  child.kill("SIGCONT");
  expect(await text(child.stdout)).toContain("Script completed");
});
