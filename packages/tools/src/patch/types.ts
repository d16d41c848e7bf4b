import type { FileChange } from "@windlass/protocol";
import type { FileSystem } from "@windlass/sandbox/internal";

/** Where and how a patch is applied. */
export interface PatchOptions {
  /** Relative paths in the patch start here. */
  readonly cwd: string;
  /** Called with each real path that the patch names, before it is read. Throw to refuse the patch. */
  readonly checkPath?: (realPath: string) => void;
  /** The default is `node:fs`. */
  readonly fs?: FileSystem;
}

/** What a patch changes. */
export interface PatchSummary {
  readonly changes: readonly FileChange[];
  /** A unified diff for `git apply`, with paths from the repository's root, else from `cwd`. */
  readonly diff: string;
}

/** What an applied patch has changed. */
export interface PatchResult extends PatchSummary {
  /** Backup files that could not be removed afterwards. */
  readonly leftovers: readonly string[];
  /** What became of earlier patches in `cwd` whose process was killed. */
  readonly recovered?: readonly string[];
}

/** A patch that has passed its checks. Nothing is written yet. */
export interface PreparedPatch extends PatchSummary {
  /** Writes every change, or throws and leaves the files as they were. It refuses files that have changed since. */
  commit(): PatchResult;
}
