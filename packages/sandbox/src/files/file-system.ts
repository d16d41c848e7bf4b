import type * as nodeFs from "node:fs";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";

/** The calls that the patch engine makes. `node:fs` fits. */
export type FileSystem = Pick<
  typeof nodeFs,
  | "accessSync"
  | "closeSync"
  | "existsSync"
  | "fchmodSync"
  | "fchownSync"
  | "fstatSync"
  | "linkSync"
  | "lstatSync"
  | "mkdirSync"
  | "openSync"
  | "readSync"
  | "readlinkSync"
  | "realpathSync"
  | "renameSync"
  | "rmdirSync"
  | "unlinkSync"
  | "writeFileSync"
>;

/** The code of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Why a system call failed, without the call and the paths that Node adds. */
export function failureReason(error: unknown): string {
  return errorMessage(error).replace(/^E[A-Z]+: ([^,]+),.*$/s, "$1");
}

/**
 * A path that keeps naming what `fd` has open, whatever is renamed later. It throws unless that is `realPath`: a
 * running command can swap a folder for a link after the policy has judged the path. Without `/proc`, it is `realPath`.
 */
export function pinnedPath(fs: FileSystem, fd: number, realPath: string): string {
  const pinned = `/proc/self/fd/${fd}`;
  if (!fs.existsSync(pinned)) return realPath;
  if (fs.readlinkSync(pinned) !== realPath) throw new WindlassError("tool_failed", "it was moved while in use");
  return pinned;
}
