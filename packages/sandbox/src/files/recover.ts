import fs from "node:fs";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { errorCode, failureReason } from "./file-system.ts";
import { JOURNAL_NAME } from "./find-journals.ts";
import type { JournalContent } from "./journal.ts";
import { readWholeFile } from "./read-file.ts";
import { Transaction } from "./transaction.ts";

/** A writer that cannot be asked, as in another container, is taken for dead after this long. */
const UNKNOWN_WRITER_MS = 10_000;
/** After this long, a process with the writer's id is assumed to be a different process that has reused the id. */
const REUSED_ID_MS = 10 * 60_000;
const SHOWN = 10;

function parse(bytes: Buffer): JournalContent | undefined {
  try {
    const content = JSON.parse(bytes.toString()) as JournalContent;
    const valid = content.changes.every(({ path, index }) => typeof path === "string" && Number.isInteger(index));
    return valid && content.folders.every((folder) => typeof folder === "string") ? content : undefined;
  } catch {
    // The writer was killed while it wrote the journal, before it touched anything else.
    return undefined;
  }
}

function mayBeRunning(content: JournalContent | undefined, ageMs: number): boolean {
  if (content?.host !== hostname()) return Math.abs(ageMs) < UNKNOWN_WRITER_MS;
  // A transaction is synchronous, so this process cannot be in the middle of one.
  if (content.pid === process.pid || ageMs > REUSED_ID_MS) return false;
  try {
    return process.kill(content.pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

function recoverOne(cwd: string, name: string, mayWrite: (path: string) => boolean): string | undefined {
  const [, id = "", phase] = JOURNAL_NAME.exec(name) ?? [];
  const { bytes, stats } = readWholeFile(fs, join(cwd, name), 64);
  const content = parse(bytes);
  if (mayBeRunning(content, Date.now() - stats.ctimeMs)) return undefined;
  const all = (content?.changes ?? []).map((change) => ({ ...change, path: resolve(cwd, change.path) }));
  const folders = (content?.folders ?? []).map((folder) => resolve(cwd, folder)).filter(mayWrite);
  // Anything in the workspace can write a journal, so it gets no more rights than a command has.
  const problems: string[] = [];
  const changes = all.filter(({ path }) => {
    if (mayWrite(path)) return true;
    problems.push(`${path} needs approval, so look for .windlass-${id}-* beside it`);
    return false;
  });
  const transaction = new Transaction(fs, { id, changes, folders });
  try {
    if (phase === "done") problems.push(...transaction.finish().map((spare) => `${spare} is left over`));
    else problems.push(...transaction.rollBack(phase === "applying"));
  } finally {
    transaction.close();
  }
  fs.unlinkSync(join(cwd, name));
  const size = content ? ` of ${all.length} ${all.length === 1 ? "file" : "files"}` : "";
  const more = problems.length > SHOWN ? `; and ${problems.length - SHOWN} more` : "";
  const but = problems.length > 0 ? `, but ${problems.slice(0, SHOWN).join("; ")}${more}` : "";
  return `A patch${size} in ${cwd} was interrupted. It has now been ${phase === "done" ? "finished" : "undone"}${but}.`;
}

/** Finishes or undoes the transactions of these journals whose process has died, and says what became of each. */
export function recoverPatches(
  cwd: string,
  journals: readonly string[],
  mayWrite: (path: string) => boolean,
): string[] {
  return journals.flatMap((name) => {
    try {
      return recoverOne(cwd, name, mayWrite) ?? [];
    } catch (error) {
      // A journal that has gone belonged to a transaction that was still running.
      if (errorCode(error) === "ENOENT") return [];
      return `The interrupted patch in ${join(cwd, name)} could not be cleaned up: ${failureReason(error)}.`;
    }
  });
}
