import type { Environment } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { startBubblewrap } from "./bubblewrap.ts";
import { unavailable } from "./failures.ts";
import type { Sandbox } from "./sandbox.ts";
import type { Scratch } from "./scratch.ts";
import { startSeatbelt } from "./seatbelt.ts";

/** Starts this platform's sandbox and proves that it runs a program. Rejects with `sandbox_unavailable`. */
export async function startSandbox(env: Environment, policy: Policy, scratch: Scratch): Promise<Sandbox> {
  if (process.platform === "linux") return startBubblewrap(env, policy, scratch);
  if (process.platform === "darwin") return startSeatbelt(scratch);
  throw unavailable(`there is none for ${process.platform}`, "Use Linux, macOS, or WSL 2 on Windows.");
}
