import nodeFs from "node:fs";
import { projectFolders } from "@windlass/sandbox";
import { diffSteps } from "../diff/net-changes.ts";
import { commitSteps } from "./commit.ts";
import { parsePatch } from "./parse.ts";
import { planSteps } from "./plan.ts";
import type { PatchOptions, PreparedPatch } from "./types.ts";

/** The engine behind `preparePatch`. */
export function prepare(patch: string, { cwd, checkPath, fs = nodeFs }: PatchOptions): PreparedPatch {
  const steps = planSteps(parsePatch(patch), { cwd, checkPath, fs });
  const summary = {
    changes: steps.map((step) => step.change),
    diff: diffSteps(steps, { root: projectFolders(fs.realpathSync.native(cwd))[0], exact: true }),
  };
  return { ...summary, commit: () => ({ ...summary, leftovers: commitSteps(steps, fs) }) };
}
