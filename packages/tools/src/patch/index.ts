import type { PatchOptions, PatchResult, PreparedPatch } from "./types.ts";

/** Checks a patch against the files and works out its result, without writing. */
export async function preparePatch(patch: string, options: PatchOptions): Promise<PreparedPatch> {
  const { prepare } = await import("./prepare.ts");
  return prepare(patch, options);
}

/** Applies a patch whole, or rejects and leaves the files as they were. */
export async function applyPatch(patch: string, options: PatchOptions): Promise<PatchResult> {
  return (await preparePatch(patch, options)).commit();
}
