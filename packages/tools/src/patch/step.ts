import { isUtf8 } from "node:buffer";
import type { FileChange, FileTexts } from "@windlass/protocol";
import type { Origins } from "../diff/pair-lines.ts";

const MAX_TEXT_BYTES = 4 * 2 ** 20;

/** A file at one moment. The bytes of a symbolic link are its target. */
export interface FileVersion {
  /** Its folders hold no links. */
  readonly path: string;
  readonly bytes: Buffer;
  /** The type and permission bits that it has or inherits. A new file has none. */
  readonly mode?: number;
}

/** One operation of a patch, worked out. With both versions, `after` inherits the mode and owner of `before`. */
export interface Step {
  readonly change: FileChange;
  /** What the patch calls the file, or the destination of a move. */
  readonly name: string;
  readonly before?: FileVersion;
  readonly after?: FileVersion;
  readonly origins?: Origins;
}

/** Whether a version is a symbolic link. */
export function isLink({ mode = 0 }: FileVersion): boolean {
  return (mode & 0o170000) === 0o120000;
}

/** The texts before and after each step, or nothing if they are too long to show or are not all text. */
export function textsOf(steps: readonly Step[]): FileTexts[] | undefined {
  const contents = steps.flatMap(({ before, after }) => [before?.bytes, after?.bytes].filter((bytes) => !!bytes));
  const size = contents.reduce((sum, bytes) => sum + bytes.length, 0);
  if (size > MAX_TEXT_BYTES || !contents.every((bytes) => isUtf8(bytes))) return undefined;
  return steps.map(({ change, before, after }) => ({
    path: change.movedTo ?? change.path,
    before: before?.bytes.toString(),
    after: after?.bytes.toString(),
  }));
}
