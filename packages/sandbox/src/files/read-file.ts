import { constants, type Stats } from "node:fs";
import { WindlassError } from "@windlass/protocol";
import { type FileSystem, pinnedPath } from "./file-system.ts";

const MIB = 1024 * 1024;

/** Reads up to `maxBytes` of a regular file at a path without links. It never waits on a FIFO or a device. */
export function readFileStart(fs: FileSystem, realPath: string, maxBytes: number): { bytes: Buffer; stats: Stats } {
  const fd = fs.openSync(realPath, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    pinnedPath(fs, fd, realPath);
    const stats = fs.fstatSync(fd);
    if (!stats.isFile()) {
      throw new WindlassError("invalid_argument", stats.isDirectory() ? "it is a folder" : "it is not a regular file");
    }
    const bytes = Buffer.allocUnsafe(Math.min(stats.size, maxBytes));
    let length = 0;
    for (let count = 1; count > 0 && length < bytes.length; length += count) {
      count = fs.readSync(fd, bytes, length, bytes.length - length, length);
    }
    return { bytes: bytes.subarray(0, length), stats };
  } finally {
    fs.closeSync(fd);
  }
}

/** Reads a whole regular file, and refuses one over the limit. */
export function readWholeFile(fs: FileSystem, realPath: string, limitMib: number): { bytes: Buffer; stats: Stats } {
  const tooLarge = (): Error => new WindlassError("invalid_argument", `it is over the limit of ${limitMib} MiB`);
  if (fs.lstatSync(realPath).size > limitMib * MIB) throw tooLarge();
  const file = readFileStart(fs, realPath, limitMib * MIB);
  if (file.stats.size > file.bytes.length) throw tooLarge();
  return file;
}
