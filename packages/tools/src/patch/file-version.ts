import type { Stats } from "node:fs";
import type { FileChange } from "@windlass/protocol";
import type { FileSystem } from "@windlass/sandbox/internal";
import { readWholeFile } from "@windlass/sandbox/internal";
import type { Origins } from "../diff/pair-lines.ts";

const MAX_FILE_MIB = 64;

/** A file at one moment. The bytes of a symbolic link are its target. */
export interface FileVersion {
  /** Its folders hold no links. */
  readonly path: string;
  readonly bytes: Buffer;
  /** The type, mode and owner that it has or inherits. A new file has none. */
  readonly stats?: Stats;
}

/** One operation of a patch, worked out. */
export interface Step {
  readonly change: FileChange;
  /** What the patch calls the file, or the destination of a move. */
  readonly name: string;
  readonly before?: FileVersion;
  readonly after?: FileVersion;
  readonly origins?: Origins;
}

/** Reads a regular file, or a link itself. */
export function readVersion(fs: FileSystem, path: string): Required<FileVersion> {
  const stats = fs.lstatSync(path);
  if (stats.isSymbolicLink()) return { path, stats, bytes: fs.readlinkSync(path, "buffer") };
  return { path, ...readWholeFile(fs, path, MAX_FILE_MIB) };
}
