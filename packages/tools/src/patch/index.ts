import type { PatchOptions, PatchResult, PreparedPatch } from "./types.ts";

/** Checks a patch against the files and works out its result, without writing. */
export async function preparePatch(patch: string, options: PatchOptions): Promise<PreparedPatch> {
  const { prepare } = await import("./prepare.ts");
  return prepare(patch, options);
}

/** Applies a patch whole, or rejects and leaves the files as they were. It first cleans up after one that was killed. */
export async function applyPatch(patch: string, options: PatchOptions): Promise<PatchResult> {
  const { prepare, recover } = await import("./prepare.ts");
  const recovered = recover(options);
  return { ...prepare(patch, options).commit(), ...(recovered.length > 0 && { recovered }) };
}
