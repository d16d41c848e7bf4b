import type { ChangedFile, RestoredFiles, UndoRequest } from "@windlass/protocol";
import { failureReason } from "../files/file-system.ts";
import { changesOf, isSame } from "./changes.ts";
import { HIDDEN, isHidden } from "./coverage.ts";
import { addUndo, type Change, listTurns, listUndos, readLines, type StoredLine } from "./records.ts";
import { type Present, Restorer, readPresent } from "./restore.ts";
import type { Store } from "./store.ts";

function report({ done, skipped }: Restorer, notes: readonly string[]): RestoredFiles {
  const left = [...skipped.keys()].sort().map((path) => ({ path, reason: skipped.get(path) ?? "" }));
  return { restored: done.map(({ path }) => path).sort(), skipped: left, notes };
}

async function redo(store: Store): Promise<RestoredFiles> {
  const [latest] = listUndos(store);
  const restorer = new Restorer(store);
  if (!latest) return report(restorer, ["There is no undo to take back in this folder."]);
  await restorer.takeBack(latest.changes, latest.time);
  latest.remove();
  return report(restorer, []);
}

/** The executor's `undo`. */
export async function undo(store: Store, request: UndoRequest): Promise<RestoredFiles> {
  if (request.redo) return redo(store);
  const undos = listUndos(store);
  const standing = (turnId: string): StoredLine[] => {
    const undoneAt = undos.find(({ turnIds }) => turnIds.includes(turnId))?.time ?? -1;
    return readLines(store, turnId).filter(({ time }) => time > undoneAt);
  };
  const restorer = new Restorer(store);
  for (const turnIds of request.turnIds ? [request.turnIds] : listTurns(store).map(({ id }) => [id])) {
    const turns = turnIds.map(standing);
    const lines = turns.flat();
    const { changes, gaps } = await changesOf(store, turns);
    const notes = gaps.map((gap) => `Some changes were not recorded, because ${gap}.`);
    if (lines.some((line) => "before" in line)) {
      notes.push(`What commands changed in ignored files, in .git or outside ${store.policy.cwd} is not covered.`);
    }
    if (changes.length + gaps.length === 0) {
      if (request.turnIds) return report(restorer, notes);
      continue;
    }
    const time = Date.now();
    try {
      await restorer.takeBack(changes, lines[0]?.time ?? time);
    } catch (error) {
      // What has been written can be redone, and the turns can be undone again.
      if (restorer.done.length > 0) addUndo(store, { time, turnIds: [], changes: restorer.done });
      throw error;
    }
    addUndo(store, { time, turnIds, changes: restorer.done });
    return report(restorer, notes);
  }
  return report(restorer, ["There is no turn to undo in this folder."]);
}

/** The executor's `readChanges`. */
export async function readChanges(store: Store, turnIds: readonly string[]): Promise<ChangedFile[]> {
  const { changes } = await changesOf(
    store,
    turnIds.map((turnId) => readLines(store, turnId)),
  );
  const first = new Map<string, Change>(changes.toReversed().map((change) => [change.path, change]));
  const files = [...first.keys()].sort().flatMap((path): (Change & { present?: Present })[] => {
    const change = first.get(path) as Change;
    if (change.uncovered) return [change];
    try {
      const present = readPresent(path);
      if (isSame(change.before, present?.version)) return [];
      return isHidden(store.policy, path) ? [{ path, uncovered: HIDDEN }] : [{ ...change, present }];
    } catch (error) {
      return [{ path, uncovered: failureReason(error) }];
    }
  });
  const blobs = await store.readBlobs(files.flatMap(({ before }) => before?.id ?? []));
  return files.map(({ path, before, present, uncovered }) => ({
    path,
    ...(before && { before: { mode: before.mode, base64: blobs.get(before.id)?.toString("base64") ?? "" } }),
    ...(present && { after: { mode: present.mode, base64: present.bytes.toString("base64") } }),
    ...(uncovered && { uncovered }),
  }));
}
