import type { SandboxMode } from "@windlass/protocol";
import { toolContext } from "@windlass/test-support/tool-context";
import { createWorkspace } from "../workspace/workspace.ts";

/** Runs one command in a session that it never closes, and prints how many bytes that added to its peak memory. */
export async function host(sandbox: SandboxMode, cwd: string, cmd: string) {
  const workspace = createWorkspace({ cwd, env: { PATH: process.env.PATH, HOME: cwd }, sandbox });
  const { tools } = await workspace.startTurn({ ...toolContext(), model: {}, approvalPolicy: "never" });
  const [exec] = tools;
  await exec?.run({ cmd: "true" }, toolContext());

  const before = process.memoryUsage.rss();
  let peak = before;
  const sampling = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 1);
  const result = await exec?.run({ cmd, yield_time_ms: 30_000 }, toolContext());
  clearInterval(sampling);
  console.log(JSON.stringify({ value: result?.value, added: peak - before }));
}
