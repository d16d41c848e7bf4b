import nodeFs from "node:fs";
import { projectFolders } from "@windlass/sandbox";
import { commitWrites, findJournals, findPatchTarget, recoverPatches } from "@windlass/sandbox/internal/patch";
import { diffSteps } from "../diff/net-changes.ts";
import { parsePatch } from "./parse.ts";
import { pathsOf, planSteps, writesOf } from "./plan.ts";
import type { PatchOptions, PreparedPatch } from "./types.ts";

/** The engine behind `preparePatch`. */
export function prepare(patch: string, { cwd, checkPath, fs = nodeFs }: PatchOptions): PreparedPatch {
  const operations = parsePatch(patch);
  const check = (path: string): undefined => void checkPath?.(path);
  const targets = pathsOf(operations, cwd).map((path) => findPatchTarget(fs, cwd, path, check));
  const steps = planSteps(operations, cwd, targets);
  const folder = fs.realpathSync.native(cwd);
  const summary = {
    changes: steps.map((step) => step.change),
    diff: diffSteps(steps, { root: projectFolders(folder)[0], exact: true }),
  };
  return { ...summary, commit: () => ({ ...summary, leftovers: commitWrites(fs, folder, writesOf(steps)) }) };
}

/** Finishes or undoes interrupted patches in `cwd`, as far as they lie in it and `checkPath` allows. */
export function recover({ cwd, checkPath, fs }: PatchOptions): string[] {
  const journals = fs ? [] : findJournals(cwd);
  if (journals.length === 0) return [];
  const folder = nodeFs.realpathSync.native(cwd);
  return recoverPatches(folder, journals, (path) => {
    try {
      checkPath?.(path);
      return path.startsWith(`${folder}/`) && !path.toLowerCase().includes("/.git/");
    } catch {
      // The report names each path that was refused.
      return false;
    }
  });
}
