import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";
import { createMcpPool } from "./index.ts";
import { driveToolkit, isRunning, oddServer } from "./toolkit.fixture.ts";

it("shares a server between the sessions of one folder, and ends it with the pool", async () => {
  const pool = createMcpPool({ servers: { odd: oddServer() }, env: {} });
  onTestFinished(pool.close);
  const [here, there] = [tempDir(), tempDir()];
  async function factsIn(cwd, servers = {}) {
    const toolkit = pool.toolkit({ cwd, servers });
    const { facts } = await driveToolkit(toolkit).call("mcp__odd__act");
    await toolkit.close();
    return facts;
  }
  const [first, second, other] = [await factsIn(here), await factsIn(here), await factsIn(there)];
  const own = await factsIn(here, { odd: oddServer({}, { env: { TENANT: "b" } }) });
  expect(second.pid).toBe(first.pid);
  expect(new Set([first.pid, other.pid, own.pid]).size).toBe(3);
  expect(other.cwd).toBe(there);
  await pool.close();
  expect([first, other, own].map(({ pid }) => isRunning(pid))).toEqual([false, false, false]);
});
