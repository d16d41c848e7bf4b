import fs from "node:fs";
import { basename, join } from "node:path";
import { isWithin } from "../policy/real-path.ts";
import { ignoredUnder } from "./ignored.ts";
import type { Change, StoredLine, Version } from "./records.ts";
import { type Snapshot, takeSnapshot, usualPermissions } from "./snapshot.ts";
import { entriesOf, type Store } from "./store.ts";

const UNFINISHED = "its turn was interrupted or is still running, so it is not known who changed it";

/** Changes, and the reasons why others may be missing. */
export interface Recorded {
  readonly changes: readonly Change[];
  readonly gaps: readonly string[];
}

/** Whether two versions, or two absences, are the same. */
export function isSame(one: Version | undefined, other: Version | undefined): boolean {
  return one?.id === other?.id && one?.mode === other?.mode;
}

/** The files of a snapshot, by absolute path. */
async function filesOf(store: Store, { root, tree, usualMode, modes }: Snapshot): Promise<Map<string, Version>> {
  const files = new Map<string, Version>();
  for (const entry of entriesOf(await store.git(["ls-tree", "-r", "-z", tree]))) {
    // An entry reads "100644 blob ID\tPATH".
    const [type, id, path] = [entry.slice(0, 6), entry.slice(12, 52), entry.slice(53)];
    const permissions = Object.hasOwn(modes, path) ? modes[path] : undefined;
    const mode = fs.constants.S_IFREG | (permissions ?? usualPermissions(usualMode, type === "100755"));
    files.set(join(root, path), { id, mode: type === "120000" ? fs.constants.S_IFLNK : mode });
  }
  return files;
}

function uncoveredOf({ root, uncovered }: Snapshot): Map<string, readonly [reason: string, stamp: string]> {
  return new Map(Object.entries(uncovered).map(([path, why]) => [join(root, path), why]));
}

/** What differs between two snapshots, and the paths that they account for, among them any of `patched`. */
async function compare(
  store: Store,
  before: Snapshot,
  after: Snapshot,
  patched: readonly string[] = [],
): Promise<[Change[], Set<string>]> {
  const [old, next] = await Promise.all([filesOf(store, before), filesOf(store, after)]);
  const held = new Set([...old.keys(), ...next.keys()]);
  const changes = new Map<string, Change>();
  for (const path of held) {
    const change = { path, before: old.get(path), after: next.get(path) };
    if (!isSame(change.before, change.after)) changes.set(path, change);
  }
  const [missed, stillMissed] = [uncoveredOf(before), uncoveredOf(after)];
  for (const [path, [uncovered]] of [...missed, ...stillMissed]) {
    if (missed.get(path)?.[1] !== stillMissed.get(path)?.[1]) changes.set(path, { path, uncovered });
  }

  // A file that only stopped being ignored looks new, and undoing its creation would delete it.
  const added = [...changes.values()].filter((change) => change.after && !change.before).map(({ path }) => path);
  const rulesChanged = [...changes.keys()].some((path) => basename(path) === ".gitignore");
  let doubtful = rulesChanged ? await ignoredUnder(store, before.root, old, added) : [];
  // With a new repository, the rules of the folders above no longer apply.
  if (before.root !== after.root) doubtful = added;
  for (const path of doubtful) {
    changes.set(path, { path, uncovered: "it may have been ignored before, so its earlier state is not known" });
    held.delete(path);
  }
  // A patched file that neither snapshot holds is ignored, or else it existed only between the two.
  const unseen = patched.filter((path) => !held.has(path) && !changes.has(path) && isWithin(path, store.policy.cwd));
  const ignored = new Set(await ignoredUnder(store, after.root, next, unseen));
  for (const path of unseen) if (!ignored.has(path)) held.add(path);
  return [[...changes.values()], held];
}

/** Joins each change to the one before it at that path, unless someone else changed the file in between. */
function joined(changes: readonly Change[]): Change[] {
  const byPath = new Map<string, Change[]>();
  for (const change of changes) {
    const earlier = byPath.get(change.path) ?? [];
    const last = earlier.at(-1);
    const follows = last && !last.uncovered && !change.uncovered && isSame(last.after, change.before);
    byPath.set(change.path, follows ? earlier.with(-1, { ...change, before: last.before }) : [...earlier, change]);
  }
  return [...byPath.values()].flat().filter(({ before, after, uncovered }) => uncovered || !isSame(before, after));
}

/** The net changes that the lines of one turn record, in order for each path. */
async function changesOfTurn(store: Store, lines: readonly StoredLine[]): Promise<Recorded> {
  const changes: Change[][] = [];
  const held = new Map<string | undefined, Set<string>>();
  for (const line of lines) {
    if ("patch" in line) {
      // The snapshots around a patch show it too, unless its file is ignored or lies outside the workspace.
      changes.push(line.patch.filter(({ path }) => !held.get(line.span)?.has(path)));
    } else if ("before" in line) {
      const end = lines.find((other) => other.span === line.span && ("after" in other || "gap" in other));
      const inSpan = lines.flatMap((other) => ("patch" in other && other.span === line.span ? other.patch : []));
      const patched = inSpan.map(({ path }) => path);
      if (end && "after" in end) {
        if (patched.length === 0 && JSON.stringify(end.after) === JSON.stringify(line.before)) continue;
        const [found, paths] = await compare(store, line.before, end.after, patched);
        changes.push(found);
        held.set(line.span, paths);
      } else if (!end) {
        const [found] = await compare(store, line.before, await takeSnapshot(store, false));
        changes.push(
          found.filter(({ path }) => !patched.includes(path)).map(({ path }) => ({ path, uncovered: UNFINISHED })),
        );
      }
    }
  }
  return { changes: joined(changes.flat()), gaps: lines.flatMap((line) => ("gap" in line ? line.gap : [])) };
}

/** What some turns changed, oldest first, given the lines of each. */
export async function changesOf(store: Store, turns: readonly (readonly StoredLine[])[]): Promise<Recorded> {
  const all: Recorded[] = [];
  for (const lines of turns) all.push(await changesOfTurn(store, lines));
  return { changes: all.flatMap(({ changes }) => changes), gaps: [...new Set(all.flatMap(({ gaps }) => gaps))] };
}
