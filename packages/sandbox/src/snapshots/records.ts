import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import type { Snapshot } from "./snapshot.ts";
import { readIfPresent, type Store } from "./store.ts";

/** A file's type and permission bits, as `stat` gives them, and the id of its bytes in the store. */
export interface Version {
  readonly mode: number;
  readonly id: string;
}

/** What happened at one absolute path. A version is absent where there was no file. */
export interface Change {
  readonly path: string;
  readonly before?: Version;
  readonly after?: Version;
  /** Why the change cannot be undone. It then has no versions. */
  readonly uncovered?: string;
}

/**
 * One line of a turn's record. A span is a time in which commands ran, between two snapshots. A patch names the span
 * that it fell into, if any. `gap` says why some changes were not recorded.
 */
export type TurnLine =
  | { readonly span: string; readonly before: Snapshot }
  | { readonly span: string; readonly after: Snapshot }
  | { readonly span?: string; readonly patch: readonly Change[] }
  | { readonly span?: string; readonly gap: string };

/** A line as it is stored, with the time at which it was written. */
export type StoredLine = TurnLine & { readonly time: number };

/** What an undo changed, so that it can be undone in turn. */
export interface UndoRecord {
  readonly time: number;
  readonly turnIds: readonly string[];
  readonly changes: readonly Change[];
}

const turnFile = (store: Store, turnId: string): string =>
  join(store.folder, "turns", `${encodeURIComponent(turnId)}.jsonl`);

function namesIn(store: Store, folder: string): string[] {
  const path = join(store.folder, folder);
  return fs.existsSync(path) ? fs.readdirSync(path) : [];
}

/** Adds a line to a turn's record. The line end comes first, so that a torn line cannot swallow the next. */
export function appendLine(store: Store, turnId: string, line: TurnLine): void {
  store.create();
  fs.appendFileSync(turnFile(store, turnId), `\n${JSON.stringify({ ...line, time: Date.now() })}`, { mode: 0o600 });
}

/** A turn's record. It is empty if the turn changed nothing, or has been pruned. */
export function readLines(store: Store, turnId: string): StoredLine[] {
  const lines = (readIfPresent(turnFile(store, turnId)) ?? "").split("\n").filter((line) => line !== "");
  return lines.map((line) => {
    try {
      return JSON.parse(line) as StoredLine;
    } catch {
      return { gap: "a part of its record is damaged", time: 0 };
    }
  });
}

/** The turns that have a record, latest first. */
export function listTurns(store: Store): { id: string; time: number; remove(): void }[] {
  const turns = namesIn(store, "turns").map((name) => {
    const path = join(store.folder, "turns", name);
    const time = fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return {
      id: decodeURIComponent(name.replace(/\.jsonl$/, "")),
      time,
      remove: () => fs.rmSync(path, { force: true }),
    };
  });
  return turns.sort((a, b) => b.time - a.time);
}

/** Keeps what an undo has changed. */
export function addUndo(store: Store, undo: UndoRecord): void {
  store.write(`undos/${randomUUID()}.json`, JSON.stringify(undo));
}

/** The undos that have not been undone, latest first. */
export function listUndos(store: Store): (UndoRecord & { remove(): void })[] {
  const undos = namesIn(store, "undos").flatMap((name) => {
    const path = join(store.folder, "undos", name);
    const text = readIfPresent(path);
    return text ? { ...(JSON.parse(text) as UndoRecord), remove: () => fs.rmSync(path, { force: true }) } : [];
  });
  return undos.sort((a, b) => b.time - a.time);
}
