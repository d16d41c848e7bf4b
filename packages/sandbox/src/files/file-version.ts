import { createHash } from "node:crypto";
import type { Stats } from "node:fs";
import type { FileSystem } from "./file-system.ts";
import { readWholeFile } from "./read-file.ts";

/** The largest file that a patch reads or replaces. */
const MAX_FILE_MIB = 64;

/** Reads a regular file, or a link itself, whose bytes are its target. */
export function readVersion(fs: FileSystem, path: string): { bytes: Buffer; stats: Stats } {
  const stats = fs.lstatSync(path);
  if (stats.isSymbolicLink()) return { stats, bytes: fs.readlinkSync(path, "buffer") };
  return readWholeFile(fs, path, MAX_FILE_MIB);
}

/** The SHA-256 of some bytes, in hex. */
export function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}
