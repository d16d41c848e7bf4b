import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { comeBack, oauthMcpServer } from "@windlass/test-support/oauth-server";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";
import { createMcpPool } from "../index.ts";
import { driveToolkit } from "../toolkit.fixture.ts";

async function protectedServer(metadata = {}) {
  const { state, url } = await oauthMcpServer(metadata);
  const loginDir = join(tempDir(), "logins");
  const servers = { web: { url, http_headers: { "x-team-key": "team" } } };
  const pool = createMcpPool({ servers, env: {}, loginDir });
  onTestFinished(pool.close);
  return { state, pool, loginDir, ...driveToolkit(pool.toolkit({ cwd: "/" })) };
}

const consent = { open: async (page) => void (await comeBack(page, { code: "granted" })) };

it("logs in, renews the token, masks it, and logs out", async () => {
  const { state, pool, loginDir, toolkit, call } = await protectedServer();
  expect((await toolkit.status())[0].error).toContain("windlass mcp login web");
  await pool.login("web", consent);
  const file = join(loginDir, readdirSync(loginDir)[0]);
  expect([loginDir, file].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect((await call("mcp__web__act")).text).toContain("done");

  state.valid = "expired";
  expect((await call("mcp__web__act")).text).toContain("done");
  expect(toolkit.secrets()).toEqual(expect.arrayContaining(["access-0123456789-2", "refresh-0123456789-2"]));
  expect(state.loginHeaders.filter((headers) => headers["x-team-key"])).toEqual([]);

  Object.assign(state, { valid: "expired", renews: false });
  await expect(call("mcp__web__act")).rejects.toThrow("windlass mcp login web");
  expect([await pool.logout("web"), await pool.logout("web")]).toEqual([true, false]);
});

it("ignores an answer with another state, and keeps the old login when a new one is refused", async () => {
  const { state, pool, call } = await protectedServer();
  await pool.login("web", consent);
  async function open(page) {
    expect((await comeBack(page, { state: "other", code: "planted" })).status).toBe(400);
    await comeBack(page, { error: "access_denied" });
  }
  await expect(pool.login("web", { open })).rejects.toThrow("It refused: access_denied.");
  expect((await call("mcp__web__act")).text).toContain("done");
  expect(state.issued).toBe(1);
});

it("opens no page that is not on the web, and names a server that does not exist", async () => {
  const { pool } = await protectedServer({ authorization_endpoint: "file:///etc/passwd" });
  await expect(pool.login("web", { open: () => expect.unreachable() })).rejects.toThrow(/not an http|https/);
  await expect(pool.login("wbe", consent)).rejects.toMatchObject({ code: "not_found", hint: 'Did you mean "web"?' });
});
