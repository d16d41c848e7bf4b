import { toolContext } from "@windlass/test-support/tool-context";
import { createPolicy, type SandboxMode } from "../policy/policy.ts";
import { createCommands } from "./index.ts";

// A program that runs one command, never closes its session, and prints how many bytes that added to its peak memory.
const [mode, cwd = "", cmd] = process.argv.slice(2);
const env = { PATH: process.env.PATH, HOME: cwd };
const policy = createPolicy({ cwd, env, mode: mode as SandboxMode });
const commands = createCommands({ policy: () => policy, env, applyPatch: () => Promise.reject(new Error("Unused.")) });
const [exec] = commands.tools({ approvalPolicy: "never" });
const before = process.resourceUsage().maxRSS;
const result = await exec?.run({ cmd, yield_time_ms: 30_000 }, toolContext());
console.log(JSON.stringify({ value: result?.value, added: (process.resourceUsage().maxRSS - before) * 1024 }));
