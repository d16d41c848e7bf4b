import { accessSync, constants } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Environment } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { entryAt, follow, ifReachable, isWithin } from "../policy/real-path.ts";

/** Where a system keeps its basic programs. The last is that of NixOS. */
export const SYSTEM_FOLDERS: readonly string[] = ["/usr/bin", "/bin", "/run/current-system/sw/bin"];

/** Whether a path is a program that neither the workspace's author nor a sandboxed command could have put there. */
export function isTrustedProgram(path: string, policy: Policy): boolean {
  if (!isAbsolute(path) || !entryAt(path)) return false;
  const route = follow(path);
  if (route.path === undefined || !entryAt(route.path)?.isFile()) return false;
  // A workspace that holds the whole system, as `/` does, is only a danger while it is writable.
  const projects = policy.workspaceRoots.filter((root) => !isWithin("/usr/bin", root));
  const untrusted = [...projects, ...policy.writableRoots];
  if ([route.path, ...route.links].some((step) => untrusted.some((root) => isWithin(step, root)))) return false;
  const canRun = ifReachable(() => {
    accessSync(path, constants.X_OK);
    return true;
  });
  return canRun === true;
}

/** Finds a program for the host to run: on `PATH`, then in the system's folders. */
export function findProgram(name: string, env: Environment, policy: Policy): string | undefined {
  return [...(env.PATH?.split(":") ?? []), ...SYSTEM_FOLDERS]
    .map((folder) => join(folder, name))
    .find((path) => isTrustedProgram(path, policy));
}
