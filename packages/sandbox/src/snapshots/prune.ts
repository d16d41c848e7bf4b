import fs from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { entryAt } from "../policy/real-path.ts";
import { type Change, listTurns, listUndos, readLines } from "./records.ts";
import { readLatest } from "./snapshot.ts";
import type { Store } from "./store.ts";

const DAY_MS = 24 * 60 * 60_000;
const KEPT_DAYS = 14;
const KEPT_TURNS = 200;

const isOlder = (time: number | undefined, days: number): boolean => (time ?? Date.now()) < Date.now() - days * DAY_MS;
const idsOf = (changes: readonly Change[]): string[] =>
  changes.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat());

/** Removes the stores of other folders that have recorded nothing for as long as records are kept. */
async function removeUnusedStores({ folder }: Store): Promise<void> {
  for (const name of fs.readdirSync(dirname(folder))) {
    const other = join(dirname(folder), name);
    const isUnused = /^[\da-f]{24}$/.test(name) && isOlder(entryAt(join(other, "turns"))?.mtimeMs, KEPT_DAYS);
    if (isUnused && other !== folder) await rm(other, { recursive: true, force: true });
  }
}

/** Drops old records, and then the bytes that only they needed. It does that at most once a day. */
export async function prune(store: Store): Promise<void> {
  const last = entryAt(join(store.folder, "pruned"));
  if (last && !isOlder(last.mtimeMs, 1)) return;
  store.write("pruned", "");
  await removeUnusedStores(store);
  if (!last) return;

  const latest = readLatest(store);
  const needed = new Set(latest ? [latest.snapshot.tree] : []);
  for (const [place, turn] of listTurns(store).entries()) {
    if (place >= KEPT_TURNS || isOlder(turn.time, KEPT_DAYS)) turn.remove();
    for (const line of readLines(store, turn.id)) {
      if ("before" in line) needed.add(line.before.tree);
      if ("after" in line) needed.add(line.after.tree);
      if ("patch" in line) for (const id of idsOf(line.patch)) needed.add(id);
    }
  }
  for (const undo of listUndos(store)) {
    if (isOlder(undo.time, KEPT_DAYS)) undo.remove();
    else for (const id of idsOf(undo.changes)) needed.add(id);
  }
  // Scans that were killed leave these behind.
  for (const name of fs.readdirSync(store.folder)) {
    const path = join(store.folder, name);
    const isStray = /^(index|draft)-/.test(name) && name !== latest?.index;
    if (isStray && isOlder(entryAt(path)?.ctimeMs, 1)) fs.rmSync(path, { recursive: true, force: true });
  }
  store.write(
    "packed-refs",
    [...needed]
      .sort()
      .map((id) => `${id} refs/needed/${id}\n`)
      .join(""),
  );
  store.collectGarbage();
}
