import { toWindlassError } from "@windlass/protocol/internal";
import { createPolicy, type SandboxOptions } from "../policy/policy.ts";
import { Scratch } from "./scratch.ts";

/** Whether commands can be confined on this machine. */
export type SandboxStatus =
  | { readonly available: true; readonly kind: "bubblewrap" | "seatbelt" }
  | { readonly available: false; readonly reason: string; readonly hint: string | undefined };

/** Starts the sandbox as a session would, runs an empty program in it and ends it. */
export async function checkSandbox(options: SandboxOptions): Promise<SandboxStatus> {
  const policy = createPolicy(options);
  const { startSandbox } = await import("./start.ts");
  const scratch = new Scratch(options.env, policy.cwd);
  try {
    await (await startSandbox(options.env, policy, scratch)).close();
    return { available: true, kind: process.platform === "linux" ? "bubblewrap" : "seatbelt" };
  } catch (error) {
    const { message, hint } = toWindlassError(error);
    return { available: false, reason: message, hint };
  } finally {
    await scratch.close();
  }
}
