import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { isRunning, oddServer, openToolkit } from "../toolkit.fixture.ts";
import { createMessageReader } from "./message-reader.ts";

const ACT = "mcp__odd__act";
const TOKEN = "token-0123456789abcdef";

describe("a server's process", () => {
  it("gets the basic variables and those that its settings name", async () => {
    const env = { HOME: "/home/x", PATH: "/usr/bin:.:", OPENAI_API_KEY: "sk-1", NAMED: "yes", EDITOR: "vi" };
    const cwd = tempDir({ "sub/file": "" });
    const config = { env: { SET: "1" }, env_vars: ["NAMED", "UNSET"], cwd: "sub" };
    const { facts } = await openToolkit({ odd: oddServer({}, config) }, { env, cwd }).call(ACT, { env: true });
    const { __CF_USER_TEXT_ENCODING: _addedByMacOs, ...given } = facts.env;
    expect(given).toEqual({ HOME: "/home/x", PATH: "/usr/bin", NAMED: "yes", SET: "1" });
    expect(facts.cwd).toBe(join(cwd, "sub"));
  });

  it("never comes from the workspace through PATH", async () => {
    const cwd = tempDir({ "bin/runner": "#!/bin/sh\nexit 66\n", runner: "#!/bin/sh\nexit 66\n" });
    for (const file of ["bin/runner", "runner"]) chmodSync(join(cwd, file), 0o755);
    const outside = tempDir();
    symlinkSync(process.execPath, join(outside, "runner"));
    symlinkSync(join(cwd, "bin"), join(outside, "link"));
    const env = { PATH: ["", ".", "bin", join(cwd, "bin"), join(outside, "link"), outside].join(":") };
    const { call } = openToolkit({ odd: oddServer({}, { command: "runner" }) }, { env, cwd });
    expect((await call(ACT, { env: true })).facts.env.PATH).toBe(outside);
  });

  it("is found among the user's programs when the workspace is the home folder", async () => {
    const home = tempDir();
    symlinkSync(process.execPath, join(home, "runner"));
    const options = { env: { PATH: home, HOME: home }, cwd: home };
    expect(await openToolkit({ odd: oddServer({}, { command: "runner" }) }, options).names()).toEqual([ACT]);
  });

  it("is reported when its interpreter or its folder is missing", async () => {
    const cwd = tempDir({ server: "#!/no/such/shell\n" });
    chmodSync(join(cwd, "server"), 0o755);
    const { toolkit } = openToolkit({ a: { command: "./server" }, b: oddServer({}, { cwd: "absent" }) }, { cwd });
    const errors = (await toolkit.status()).map(({ error }) => error);
    expect(errors).toEqual([expect.stringContaining("could not be run"), expect.stringContaining("not a folder")]);
  });

  it("ends on close with its children, even if they ignore SIGTERM", async () => {
    const { call, toolkit } = openToolkit({ odd: oddServer({ stubborn: true }) });
    const { pid, child } = (await call(ACT, { spawn: "ignore" })).facts;
    expect([pid, child].map(isRunning)).toEqual([true, true]);
    await toolkit.close();
    expect(isRunning(pid)).toBe(false);
    await vi.waitFor(() => expect(isRunning(child)).toBe(false), 30_000);
  });

  it("is seen to die even if a child holds its pipes", async () => {
    const { call } = openToolkit({ odd: oddServer() });
    const { child } = (await call(ACT, { spawn: "inherit" })).facts;
    await expect(call(ACT, { exit: 1 })).rejects.toThrow("exited with code 1");
    await vi.waitFor(() => expect(isRunning(child)).toBe(false), 30_000);
  });
});

describe("a server's output", () => {
  it("may hold banners and broken lines", async () => {
    const { names } = openToolkit({ odd: oddServer({ banner: 'Starting…\r\n{"jsonrpc":\n{"jsonrpc":"1"}\n' }) });
    expect(await names()).toEqual([ACT]);
  });

  it.each([
    ["one endless line", "xxxxxxxx"],
    ["endless noise", "debug: still working on it\n"],
    ["endless notifications", `{"jsonrpc":"2.0","method":"notifications/x","params":{"x":"${"x".repeat(2000)}"}}\n`],
  ])("is cut off at %s", async (_, flood) => {
    await expect(openToolkit({ odd: oddServer() }).call(ACT, { flood })).rejects.toThrow("more than 32 MiB");
  });

  it("on stderr is reported short, masked and without escape codes", async () => {
    const { call } = openToolkit({ odd: oddServer({}, { env: { API_TOKEN: TOKEN } }) });
    const stderr = `\u001b[31mbad ${TOKEN}\u001b[0m\u0007\u202e\r\n`;
    const { message } = await call(ACT, { stderr, times: 100_000, exit: 1 }).catch((error) => error);
    expect(message).toMatch(/^[ -~]{100,1200}$/);
    expect(message).toMatch(/bad \[secret\] bad \[secret\]$/);
    expect(message).not.toContain("cdef");
  });

  it("gives the same messages however it is split", () => {
    const lines = fc.array(fc.tuple(fc.string({ unit: "binary" }), fc.constantFrom("\n", "\r\n", "\nnoise\n")));
    fc.assert(
      fc.property(lines, fc.integer({ min: 1, max: 90 }), (items, size) => {
        const messages = items.map(([method]) => ({ jsonrpc: "2.0", method }));
        const text = `\uFEFF${messages.map((message, at) => JSON.stringify(message) + items[at][1]).join("")}`;
        const pieces = text.match(new RegExp(`.{1,${size}}`, "gs"));
        expect(pieces.flatMap(createMessageReader())).toEqual(messages);
      }),
    );
  });
});
