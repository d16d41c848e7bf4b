import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";

/** A file cannot be replaced in a folder that is read-only or sticky, nor when it is mounted into a container. */
const IRREPLACEABLE = ["EACCES", "EPERM", "EROFS", "EBUSY", "EXDEV"];

/** Where a write to the path would land, even if no file is there yet. */
function destination(path: string): string {
  const folder = fs.realpathSync(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destination(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
}

/** Takes the room that the new bytes need before it touches the old ones. */
function overwrite(file: string, bytes: Buffer, oldSize: number): void {
  try {
    fs.appendFileSync(file, bytes.subarray(oldSize));
  } catch (error) {
    fs.truncateSync(file, oldSize);
    throw error;
  }
  fs.writeFileSync(file, bytes, { flag: "r+" });
  fs.truncateSync(file, bytes.length);
}

/** Writes a file so that a full disk leaves what was in it. */
function replace(file: string, bytes: Buffer, old: fs.Stats | undefined): void {
  const draft = join(dirname(file), `.windlass-${randomUUID()}`);
  try {
    fs.writeFileSync(draft, bytes, { flag: "wx", mode: old?.mode });
    if (old) fs.chownSync(draft, old.uid, old.gid);
    if (old) fs.chmodSync(draft, old.mode);
    fs.renameSync(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    if (!old || !IRREPLACEABLE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    overwrite(file, bytes, old.size);
  }
}

/** Checks the file of `-o` before any tokens are spent, and gives the function that writes it. */
export function prepareAnswerFile(path: string): (text: string) => void {
  function attempt<T>(action: () => T): T {
    try {
      return action();
    } catch (cause) {
      throw new WindlassError("storage", `The answer cannot be written to ${path}: ${errorMessage(cause)}`, { cause });
    }
  }
  const intended = attempt(() => {
    const existing = fs.statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("it is a folder");
    fs.accessSync(existing ? path : dirname(path), fs.constants.W_OK);
    return destination(path);
  });
  return (text) =>
    attempt(() => {
      // This write is not sandboxed, so a link that a command has put in the way must not be followed.
      if (destination(path) !== intended) throw new Error("a link on its path changed during the turn");
      const old = fs.statSync(path, { throwIfNoEntry: false });
      // A pipe, a device or an open descriptor such as /dev/stdout must be written in place, not replaced by a new
      // file.
      if ((old && !old.isFile()) || /^\/(dev\/(std|fd\/)|proc\/)/.test(resolve(path))) fs.writeFileSync(path, text);
      else replace(intended, Buffer.from(text), old);
    });
}
