import type { ChangedFile, FileContent } from "@windlass/protocol";
import type { FileVersion } from "../patch/step.ts";
import { formatFileDiff } from "./file-diff.ts";

/** What some turns have changed, for people to read. */
export interface NetDiff {
  /** A unified diff. Binary files are only named. */
  readonly diff: string;
  /** The changed files that the diff cannot show, and why. */
  readonly skipped: readonly { readonly path: string; readonly reason: string }[];
}

/** Writes changed files as one diff, with paths that start at `root`. */
export function netDiff(files: readonly ChangedFile[], root: string): NetDiff {
  const parts = files.map(({ path, before, after }) => {
    const version = (content: FileContent | undefined): FileVersion | undefined =>
      content && { path, mode: content.mode, bytes: Buffer.from(content.base64, "base64") };
    return before || after
      ? formatFileDiff({ before: version(before), after: version(after) }, { root, exact: false })
      : "";
  });
  const skipped = files.flatMap(({ path, uncovered }) => (uncovered ? { path, reason: uncovered } : []));
  return { diff: parts.join(""), skipped };
}
