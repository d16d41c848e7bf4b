import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { errorMessage, isObject } from "@windlass/protocol/internal";
import { readUserFile } from "./read-layers.ts";

/** The entries of a JSON Lines file in the home, oldest first. */
export function readHomeLog(home: string, name: string): Record<string, unknown>[] {
  return (readUserFile(join(home, name)) ?? "").split("\n").flatMap((line) => {
    try {
      return line === "" ? [] : [JSON.parse(line)].filter(isObject);
    } catch {
      // A line that a crash has torn is skipped, and the others still count.
      return [];
    }
  });
}

/** Adds an entry to such a file. Appending loses nothing when several processes do it at once. */
export function appendHomeLog(home: string, name: string, entry: object): void {
  const file = join(home, name);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    // The line end comes first, so that a torn or hand-edited last line cannot swallow this one.
    appendFileSync(file, `\n${JSON.stringify(entry)}`, { mode: 0o600 });
  } catch (cause) {
    throw new WindlassError("storage", `${file} cannot be written: ${errorMessage(cause)}`, { cause });
  }
}
