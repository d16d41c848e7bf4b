import fs, { type Stats } from "node:fs";
import type { Policy } from "../policy/policy.ts";
import { innermost } from "../policy/real-path.ts";

/** The largest file that a snapshot holds. */
const MAX_FILE_MIB = 32;

/** Whether the file at a real path may hold credentials. The full check is slow, and finds more only under a dot name. */
export function isHidden(policy: Policy, path: string): boolean {
  if (!path.includes("/.")) return innermost(policy.readRules().rules, path) === "secret";
  const access = policy.checkRead(path);
  return !access.allowed && !access.approvable;
}

/** The reason for a file that the sandbox hides. */
export const HIDDEN = "it may hold credentials, so no snapshot holds it";

/** Why a snapshot cannot hold the file or link at a real path, if it cannot. */
export function whyUncovered(policy: Policy, path: string, stats: Stats): string | undefined {
  if (stats.isSymbolicLink()) return undefined;
  if (isHidden(policy, path)) return HIDDEN;
  try {
    fs.accessSync(path, fs.constants.R_OK);
  } catch {
    return "it cannot be read";
  }
  return stats.size > MAX_FILE_MIB * 2 ** 20 ? `it is over ${MAX_FILE_MIB} MiB` : undefined;
}
