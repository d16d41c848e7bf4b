import { accessSync, constants, lstatSync, readlinkSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";

/** Where a write to the path would land, even if no file is there yet. */
function destination(path: string): string {
  const folder = realpathSync(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destination(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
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
    const existing = statSync(path, { throwIfNoEntry: false });
    if (existing?.isDirectory()) throw new Error("it is a folder");
    accessSync(existing ? path : dirname(path), constants.W_OK);
    return destination(path);
  });
  return (text) =>
    attempt(() => {
      // This write is not sandboxed, so a link that a command has put in the way must not be followed.
      if (destination(path) !== intended) throw new Error("a link on its path changed during the turn");
      writeFileSync(path, text);
    });
}
