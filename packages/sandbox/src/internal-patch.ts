// The file operations behind `applyPatch` of @windlass/tools, apart so that they load with the first patch.

export { commitWrites } from "./files/commit.ts";
export { sha256 } from "./files/file-version.ts";
export { findJournals } from "./files/find-journals.ts";
export { findPatchTarget } from "./files/patch-targets.ts";
export { recoverPatches } from "./files/recover.ts";
