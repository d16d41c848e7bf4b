import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createSecretMask, defineFreeformTool, toolOutput } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { gate, openCodeMode, testTool } from "./code-mode.fixture.ts";
import { createCodeMode } from "./index.ts";

const PNG = "data:image/png;base64,iVBORw0KGgo=";
const echo = testTool("echo", async (input) => ({ content: [], value: input }));

describe("a script's result", () => {
  it("has a status and a part for each output", async () => {
    const { content, isError } = await openCodeMode().exec('text("a"); text({ b: 1 }); text(undefined); text(2n); 3');
    expect(content.map((part) => part.text)).toEqual([
      expect.stringMatching(/^Script completed\nWall time \d+\.\d seconds\nOutput:\n$/),
      ...["a", '{"b":1}', "undefined", "2"],
    ]);
    expect(isError).toBeUndefined();
  });

  it.each([
    ["await 0;\nnull.x", /^TypeError: .* of null\n +at .*script\.js:3:\d+\)$/],
    ['throw "plain"', /^plain$/],
    ["throw { code: 1 }", /^\{"code":1\}$/],
    ["const a = {}; a.a = a; throw a", /cannot be shown/],
    ['setTimeout(() => { throw new Error("late") }); await new Promise(() => {})', /^Error: late/],
    ["await new Promise(() => {})", /nothing can settle/],
    ['await import("node:fs")', /could not load module/],
    ['image("https://example.com/a.png")', /takes a base64 data URL/],
  ])("keeps its output when it fails at %j", async (source, error) => {
    const { status, parts, isError } = await openCodeMode().exec(`text("before");\n${source}`);
    expect([status, isError, parts[0].text]).toEqual(["Script failed", true, "before"]);
    expect(parts[1].text.replace(/^Script error:\n/, "")).toMatch(error);
  });

  it("names the place of a syntax error", async () => {
    expect((await openCodeMode().exec("\nlet x = ;")).text).toMatch(/^Script error:\nSyntaxError.*\n.*script\.js:2/);
  });

  it("takes images in each form", async () => {
    const block = '{ type: "image", mimeType: "image/png", data: "iVBORw0KGgo=" }';
    const { parts } = await openCodeMode().exec(`image("${PNG}"); image({ image_url: "${PNG}" }); image(${block})`);
    expect(parts).toEqual(Array(3).fill({ type: "image", url: PNG }));
  });

  it("is masked before it is cut to its budget", async () => {
    const secrets = createSecretMask(["sk-0123456789abcdefghijklmnop"]);
    const source = '\uFEFF// @exec: {"max_output_tokens": 6}\r\ntext("sk-0123456789abcdefghijklmnop" + "x".repeat(99))';
    expect((await openCodeMode().exec(source, { secrets })).text).toMatch(
      /^\[secret\]x{4}…\d+ tokens truncated…x{12}$/,
    );
  });

  it.each([
    ["// @exec: {yield_time_ms: 1}\ntext(1)", "one JSON object"],
    ['// @exec: {"yield_time_ms": "soon"}', "yield_time_ms must be a number"],
    ["```js\ntext(1)\n```", "without a Markdown fence"],
  ])("is a refusal for %j", async (source, problem) => {
    await expect(openCodeMode().exec(source)).rejects.toThrow(problem);
  });
});

describe("a script's world", () => {
  it("has nothing of the host or of earlier scripts", async () => {
    const { exec } = openCodeMode([echo]);
    await exec("globalThis.left = 1; Object.prototype.left = 1");
    const names = "[typeof process, typeof require, typeof fetch, typeof left, typeof send]";
    const { text } = await exec(`text(tools.echo.constructor("return ${names}")())`);
    expect(JSON.parse(text)).toEqual(Array(5).fill("undefined"));
  });

  it("stops at exit(), even inside try", async () => {
    const source = 'text("a"); await 0; try { exit() } catch { try { text("b") } catch {} for (;;); }';
    expect(await openCodeMode().exec(source)).toMatchObject({ status: "Script completed", text: "a" });
  });

  it("runs timers, and drops those that are pending at its end", async () => {
    const source = `clearTimeout(setTimeout(() => text("cleared"))); setTimeout(() => text("never"), Infinity);
      text(await new Promise((resolve) => setTimeout(resolve, 5, "fired")))`;
    expect(await openCodeMode().exec(source)).toMatchObject({ status: "Script completed", text: "fired" });
  });

  it("shares the store within a session only", async () => {
    const { exec, codeMode } = openCodeMode();
    await exec('store("a", { n: [1] }); store("b", 1); store("b", undefined); throw 0');
    await codeMode.endTurn({ cancelled: false });
    expect((await exec('text(load("a")); text(load("b"))')).text).toBe('{"n":[1]}\nundefined');
    expect((await openCodeMode().exec('text(load("a"))')).text).toBe("undefined");
  });
});

describe("nested calls", () => {
  it("carry any JSON both ways, unchanged", async () => {
    let given: unknown;
    const { exec } = openCodeMode([testTool("get", async () => ({ content: [], value: given })), echo]);
    await fc.assert(
      fc.asyncProperty(fc.jsonValue({ stringUnit: "binary" }), async (json) => {
        given = { json, odd: "\0\ud800" };
        const { text } = await exec("text(await tools.echo(await tools.get()))");
        expect(JSON.parse(text)).toEqual(JSON.parse(JSON.stringify(given)));
      }),
      { numRuns: 30 },
    );
  });

  it("give the value, else the text, and reject with a string, except for an MCP result", async () => {
    const failed = (value) => async () => toolOutput({ content: "no", isError: true, value });
    const mcp = { server: "s", tool: "t" };
    const { exec } = openCodeMode([
      defineFreeformTool({ name: "to-upper", description: "", execute: (text) => text.toUpperCase() }),
      testTool("broken", failed({ code: 1 })),
      testTool("remote", failed({ isError: true }), { mcp, deferred: true }),
      testTool("denied", failed(undefined), { mcp }),
    ]);
    const calls = '[tools["to-upper"]("a"), tools.broken(), tools.remote(), tools.denied(), tools.exec("1")]';
    expect(JSON.parse((await exec(`text(await Promise.allSettled(${calls}))`)).text)).toEqual([
      { status: "fulfilled", value: "A" },
      { status: "rejected", reason: "no" },
      { status: "fulfilled", value: { isError: true } },
      { status: "rejected", reason: "no" },
      { status: "rejected", reason: "There is no tools.exec. The tools are: to-upper, broken, denied, remote." },
    ]);
  });

  it("run 32 at a time, and all finish", async () => {
    const { tool, signals, release } = gate();
    const { exec, wait } = openCodeMode([tool]);
    await exec(`const all = Promise.all(Array.from({ length: 500 }, () => tools.gate()));
      yield_control(); text((await all).length)`);
    expect(signals).toHaveLength(32);
    release();
    expect((await wait({ cell_id: "1", yield_time_ms: 50_000 })).text).toBe("500");
    expect(signals.some((signal) => signal.aborted)).toBe(false);
  });

  it("are reported when they fail and nothing awaits them", async () => {
    const fail = testTool("fail", async ({ why }) => toolOutput({ content: why, isError: true }));
    const source = `tools.fail({ why: "bare" }); tools.fail({ why: "chained" }).then(text);
      tools.fail({ why: "caught" }).catch(() => {});
      const late = tools.fail({ why: "late" });
      await Promise.allSettled([tools.fail({ why: "settled" })]);
      await tools.echo();
      try { await late } catch {}`;
    expect(await openCodeMode([fail, echo]).exec(source)).toMatchObject({
      status: "Script failed",
      text: "Script error:\nNothing awaited or caught this error: bare\nNothing awaited or caught this error: chained",
    });
  });

  it.each([
    'async function main() { throw new Error("boom") } main()',
    '(async () => { await 0; throw new Error("boom") })()',
    '[1].forEach(async () => { await tools.echo(); throw new Error("boom") }); await tools.echo(); await tools.echo()',
    'Promise.reject(new Error("boom")); exit()',
    'await new Promise(async () => { throw new Error("boom") })',
  ])("fail the script like any error that nothing awaits: %s", async (source) => {
    const { status, text } = await openCodeMode([echo]).exec(source);
    expect([status, text]).toEqual(["Script failed", expect.stringMatching(/Error: boom\n +at .*script\.js/)]);
  });

  it("do not fail a script that exits from an async function", async () => {
    expect((await openCodeMode().exec("(async () => { exit() })()")).status).toBe("Script completed");
  });

  it("are cancelled, with a note, when the script ends without them", async () => {
    const { tool, signals } = gate();
    expect((await openCodeMode([tool]).exec("tools.gate()")).text).toMatch(/been cancelled: 1\.$/);
    expect(signals[0].aborted).toBe(true);
    expect((await openCodeMode().exec("tools.absent()")).text).toMatch(/may have failed .*: 1\.$/);
  });
});

describe("cells", () => {
  it("go on after a yield, see what others store, and report only new output", async () => {
    const { tool, release } = gate();
    const { exec, wait } = openCodeMode([tool, echo]);
    const first = await exec('text("a"); yield_control(); await tools.gate(); text(await tools.echo(load("k")))');
    expect(first).toMatchObject({ status: "Script running with cell ID 1", text: "a" });
    expect(await wait({ cell_id: 1, yield_time_ms: 0 })).toMatchObject({ status: first.status, parts: [] });
    await exec('store("k", "b")');
    release();
    expect(await wait({ cell_id: "1", yield_time_ms: 50_000 })).toMatchObject({
      status: "Script completed",
      text: "b",
    });
    await expect(wait({ cell_id: "1" })).rejects.toThrow("Cell 1 has ended or never existed");
    await expect(wait({})).rejects.toThrow("cell_id must be");
  });

  it("end on request and at the end of the turn, with their calls", async () => {
    const { tool, signals } = gate();
    const { exec, wait, codeMode } = openCodeMode([tool]);
    for (const count of [1, 2]) {
      await exec('// @exec: {"yield_time_ms": 0}\nawait tools.gate()');
      await vi.waitFor(() => expect(signals).toHaveLength(count), 30_000);
    }
    expect((await wait({ cell_id: "1", terminate: true })).status).toBe("Script terminated");
    expect(signals.map((signal) => signal.aborted)).toEqual([true, false]);
    await codeMode.endTurn({ cancelled: false });
    expect(signals[1].aborted).toBe(true);
    await expect(wait({ cell_id: "2" })).rejects.toThrow("Open cells: none");
  });

  it("are limited in number", async () => {
    const { exec } = openCodeMode([gate().tool]);
    for (let count = 0; count < 8; count++) await exec("yield_control(); await tools.gate()");
    await expect(exec("1")).rejects.toThrow("one of the cells 1, 2, 3, 4, 5, 6, 7, 8");
  });
});

it("keeps its tools while the nested ones are unchanged", () => {
  const codeMode = createCodeMode();
  const [exec] = codeMode.tools({ listed: [echo], deferred: [] });
  expect(codeMode.tools({ listed: [echo], deferred: [] })[0]).toBe(exec);
  expect(codeMode.tools({ listed: [], deferred: [echo] })[0]).not.toBe(exec);
});

it("runs from the build, and lets a process that never closes it exit", async () => {
  const program = `import { createCodeMode } from ${JSON.stringify(new URL("../dist/index.js", import.meta.url))};
    const [exec] = createCodeMode().tools({ listed: [], deferred: [] });
    const context = { signal: new AbortController().signal, outputBudget: { mode: "bytes", limit: 99 }, secrets: { text: String } };
    for (const source of ["text(6 * 7)", "text(43)"]) console.log((await exec.run(source, context)).content[1].text);`;
  const output = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], {
    timeout: 45_000,
  });
  expect(output).toEqual({ stdout: "42\n43\n", stderr: "" });
});
