import { relative } from "node:path";
import type { RestoredFiles } from "@windlass/protocol";
import type { Style } from "./color.ts";
import { formatPath, plural } from "./format.ts";
import { safeLine } from "./safe-text.ts";

const LISTED_FILES = 20;

/** The safe, styled lines that say what an undo did. Every file that it left is named. */
export function describeRestored(
  { restored, skipped, notes = [] }: RestoredFiles,
  cwd: string,
  style: Style,
): string[] {
  const name = (path: string): string => safeLine(path.startsWith(`${cwd}/`) ? relative(cwd, path) : formatPath(path));
  const more = restored.length - LISTED_FILES;
  return [
    ...restored.slice(0, LISTED_FILES).map((path) => `Restored ${name(path)}`),
    ...(more > 0 ? [`Restored ${plural(more, "more file")}`] : []),
    ...skipped.map(({ path, reason }) => style.yellow(`Left ${name(path)}: ${safeLine(reason)}`)),
    ...notes.map((note) => style.dim(safeLine(note))),
  ];
}
