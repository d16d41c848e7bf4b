import fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { Change, StoredLine, Version } from "./records.ts";
import { type Snapshot, takeSnapshot, usualPermissions } from "./snapshot.ts";
import { entriesOf, type Store } from "./store.ts";

const UNFINISHED = "its turn was interrupted or is still running, so it is not known who changed it";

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

/** Those of some new paths that were ignored under the `.gitignore` files of an earlier snapshot. */
async function ignoredBefore(
  store: Store,
  root: string,
  files: Map<string, Version>,
  paths: string[],
): Promise<string[]> {
  const rules = [...files].filter(([path]) => basename(path) === ".gitignore");
  const blobs = await store.readBlobs(rules.map(([, { id }]) => id));
  const workTree = fs.mkdtempSync(join(store.folder, "draft-"));
  try {
    for (const [path, { id }] of rules) {
      const copy = join(workTree, relative(root, path));
      fs.mkdirSync(dirname(copy), { recursive: true });
      fs.writeFileSync(copy, blobs.get(id) ?? "");
    }
    const input = paths.map((path) => `./${relative(root, path)}\0`).join("");
    const output = await store.git(["check-ignore", "--no-index", "-z", "--stdin"], { workTree, input, accept: 1 });
    return entriesOf(output).map((path) => join(root, path));
  } finally {
    fs.rmSync(workTree, { recursive: true, force: true });
  }
}

/** What differs between two snapshots, and every path that either of them holds. */
async function compare(store: Store, before: Snapshot, after: Snapshot): Promise<[Change[], Set<string>]> {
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
  let doubtful = rulesChanged && added.length > 0 ? await ignoredBefore(store, before.root, old, added) : [];
  // With a new repository, the rules of the folders above no longer apply.
  if (before.root !== after.root) doubtful = added;
  for (const path of doubtful) {
    changes.set(path, { path, uncovered: "it may have been ignored before, so its earlier state is not known" });
    held.delete(path);
  }
  return [[...changes.values()], held];
}

/** The changes that some lines record, in order, and why others may be missing. */
export async function changesOf(
  store: Store,
  lines: readonly StoredLine[],
): Promise<{ changes: Change[]; gaps: string[] }> {
  const changes: Change[][] = [];
  const held = new Map<string | undefined, Set<string>>();
  for (const line of lines) {
    if ("patch" in line) {
      // The snapshots around a patch show it too, unless its file is ignored or lies outside the workspace.
      changes.push(line.patch.filter(({ path }) => !held.get(line.span)?.has(path)));
    } else if ("before" in line) {
      const end = lines.find((other) => other.span === line.span && ("after" in other || "gap" in other));
      if (end && "after" in end) {
        if (JSON.stringify(end.after) === JSON.stringify(line.before)) continue;
        const [found, paths] = await compare(store, line.before, end.after);
        changes.push(found);
        held.set(line.span, paths);
      } else if (!end) {
        const [found] = await compare(store, line.before, await takeSnapshot(store, false));
        const patched = new Set(
          lines.flatMap((other) => ("patch" in other ? other.patch.map(({ path }) => path) : [])),
        );
        changes.push(
          found.filter(({ path }) => !patched.has(path)).map(({ path }) => ({ path, uncovered: UNFINISHED })),
        );
      }
    }
  }
  return { changes: changes.flat(), gaps: [...new Set(lines.flatMap((line) => ("gap" in line ? line.gap : [])))] };
}
