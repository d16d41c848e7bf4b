import type { SandboxMode } from "@windlass/protocol";
import { createPolicy } from "@windlass/sandbox";
import { toolContext } from "@windlass/test-support/tool-context";
import { createCommands } from "./index.ts";

/** Runs one command in a session that it never closes, and prints how many bytes that added to its peak memory. */
export async function host(mode: SandboxMode, cwd: string, cmd: string) {
  const env = { PATH: process.env.PATH, HOME: cwd };
  const policy = createPolicy({ cwd, env, mode });
  const applyPatch = () => Promise.reject(new Error("No patch was expected."));
  const [exec] = createCommands({ policy: () => policy, env, applyPatch }).tools({ approvalPolicy: "never" });
  await exec?.run({ cmd: "true" }, toolContext());

  const before = process.memoryUsage.rss();
  let peak = before;
  const sampling = setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 1);
  const result = await exec?.run({ cmd, yield_time_ms: 30_000 }, toolContext());
  clearInterval(sampling);
  console.log(JSON.stringify({ value: result?.value, added: peak - before }));
}
