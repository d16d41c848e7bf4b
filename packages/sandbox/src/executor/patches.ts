import fs from "node:fs";
import { isAbsolute } from "node:path";
import { type FileWrite, type PatchPath, type PatchTarget, WindlassError } from "@windlass/protocol";
import { commitWrites } from "../files/commit.ts";
import { findPatchTarget } from "../files/patch-targets.ts";
import type { Policy } from "../policy/policy.ts";

/** Equal for the spellings that macOS takes for one name. */
function folded(path: string): string {
  return path.normalize().toLowerCase();
}

/** Refuses a real path that may never be written, and gives the reason if writing it needs approval. */
function checkPath(policy: Policy, path: string): string | undefined {
  const access = policy.checkWrite(path, { followLast: false });
  if (!access.allowed && !access.approvable) throw new WindlassError("tool_failed", access.reason);
  // The verdict is about another file if a command has just swapped a folder for a link.
  if (folded(access.path) !== folded(path)) throw new WindlassError("tool_failed", `${path} was moved while in use.`);
  return access.allowed ? undefined : access.reason;
}

/** The executor's `preparePatch`. */
export function preparePatch(policy: Policy, cwd: string, paths: readonly PatchPath[]): PatchTarget[] {
  return paths.map((path) =>
    findPatchTarget(fs, cwd, { ...path, name: isAbsolute(path.name) ? policy.locate(path.name) : path.name }, (real) =>
      checkPath(policy, real),
    ),
  );
}

/** The executor's `commitPatch`. */
export function commitPatch(policy: Policy, writes: readonly FileWrite[], approved: boolean): string[] {
  for (const { path } of writes) {
    const reason = checkPath(policy, path);
    if (reason !== undefined && !approved) throw new WindlassError("tool_failed", reason);
  }
  const leftovers = commitWrites(fs, policy.cwd, writes);
  for (const { path, base64 } of writes) if (base64 !== undefined) policy.noteWritten(path, base64);
  return leftovers;
}
