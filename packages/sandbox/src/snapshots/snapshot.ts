import { randomUUID } from "node:crypto";
import fs, { type Stats } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { WindlassError } from "@windlass/protocol";
import { errorCode } from "../files/file-system.ts";
import { projectFolders } from "../files/project-root.ts";
import { entryAt, realPath } from "../policy/real-path.ts";
import { whyUncovered } from "./coverage.ts";
import { type Listing, listChanged, listTrackedIgnored, trackedStamp } from "./list-changed.ts";
import { readIfPresent, type Store } from "./store.ts";

const MAX_NEW_FILES = 100_000;
const MAX_NEW_GIB = 1;
/** From this many files on, one pack is much quicker to write than a file for each. */
const PACK_FROM = 500;
/** Git may compare times by the second, so it can miss a `chmod` that comes this soon after another change. */
const RECENT_MS = 2000;

/** The workspace's files at one moment. Paths start at `root`. */
export interface Snapshot {
  readonly root: string;
  readonly tree: string;
  /** The permissions of most files, without the executable bits. Git itself keeps only whether a file is executable. */
  readonly usualMode: number;
  /** The permissions of the other files. */
  readonly modes: Readonly<Record<string, number>>;
  /** The files that it cannot hold: why, and a value that changes when the file does. */
  readonly uncovered: Readonly<Record<string, readonly [reason: string, stamp: string]>>;
}

/** The latest snapshot, with what makes the next one quick. */
export interface Latest {
  readonly snapshot: Snapshot;
  /** The name of Git's index in the store. That file never changes, so any number of processes can start from it. */
  readonly index: string;
  readonly recent: readonly string[];
  readonly tracked: string;
}

/** The permissions that a file has unless a snapshot says otherwise. */
export function usualPermissions(usualMode: number, executable: boolean): number {
  return executable ? usualMode | ((usualMode & 0o444) >> 2) : usualMode;
}

/** What the store's last snapshot left. */
export function readLatest(store: Store): Latest | undefined {
  const text = readIfPresent(join(store.folder, "latest.json"));
  // After a power cut the file can be empty.
  return text ? (JSON.parse(text) as Latest) : undefined;
}

/** Makes the next snapshot read every file again. */
export function forgetLatest(store: Store): void {
  fs.rmSync(join(store.folder, "latest.json"), { force: true });
}

/** Copies the latest index to `index`. Without one, or if another process has just replaced it, the scan starts afresh. */
function startFromLatest(store: Store, { workTree, index }: Listing): Latest | undefined {
  const latest = readLatest(store);
  if (latest?.snapshot.root !== workTree) return undefined;
  try {
    // Git trusts an entry only if it is older than the index, so the copy keeps its time.
    fs.cpSync(join(store.folder, latest.index), index, { preserveTimestamps: true });
    return latest;
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Sorts paths into the files to store, those that cannot be stored, and those that are gone. */
async function inspect(store: Store, root: string, paths: ReadonlySet<string>) {
  if (paths.size > MAX_NEW_FILES)
    throw new WindlassError("output_limit", `there are over ${MAX_NEW_FILES} files to store`);
  const stored = new Map<string, Stats>();
  const uncovered = new Map<string, readonly [string, string]>();
  const realFolders = new Map<string, boolean>();
  let bytes = 0;
  let seen = 0;
  for (const path of paths) {
    if (++seen % 512 === 0) await setImmediate();
    const absolute = join(root, path);
    const folder = dirname(absolute);
    if (!realFolders.has(folder)) realFolders.set(folder, realPath(folder) === folder);
    const stats = realFolders.get(folder) ? entryAt(absolute) : undefined;
    if (!stats && path.includes("\ufffd")) uncovered.set(path, ["its name is not UTF-8", ""]);
    if (!stats?.isFile() && !stats?.isSymbolicLink()) continue;
    const reason = whyUncovered(store.policy, absolute, stats);
    if (reason) uncovered.set(path, [reason, `${stats.size} ${stats.ctimeMs}`]);
    else stored.set(path, stats);
    bytes += reason ? 0 : stats.size;
  }
  if (bytes > MAX_NEW_GIB * 2 ** 30)
    throw new WindlassError("output_limit", `there is over ${MAX_NEW_GIB} GiB to store`);
  return { stored, uncovered };
}

async function updateIndex(store: Store, listing: Listing, removed: readonly string[], added: readonly string[]) {
  const run = (args: readonly string[], paths: readonly string[]): Promise<Buffer> =>
    store.git([...args, "-z", "--stdin"], { ...listing, input: `${paths.join("\0")}\0` });
  if (removed.length > 0) await run(["update-index", "--force-remove"], removed);
  if (added.length === 0) return;
  // Before version 2.37, git would make a pack for each file.
  const version = added.length >= PACK_FROM ? /(\d+)\.(\d+)/.exec(String(await store.git(["version"]))) : null;
  const packs = version && Number(version[1]) * 1000 + Number(version[2]) >= 2037;
  await run(
    [...(packs ? ["-c", "core.bigFileThreshold=0"] : []), "update-index", "--add", "--remove", "--replace"],
    added,
  );
}

function mostCommonMode(files: Iterable<Stats>): number {
  const counts = new Map<number, number>();
  for (const stats of files)
    if (stats.isFile()) counts.set(stats.mode & 0o666, (counts.get(stats.mode & 0o666) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0o644;
}

async function scan(store: Store, listing: Listing, name: string, isFirstOfPair: boolean): Promise<Snapshot> {
  const { workTree: root } = listing;
  const started = Date.now();
  const latest = startFromLatest(store, listing);
  // An ignored file that a command makes the repository track must not look as if the command had created it.
  const tracked = isFirstOfPair ? trackedStamp(root) : (latest?.tracked ?? "");
  const hasNewlyTracked = tracked !== "" && tracked !== latest?.tracked;
  const lists = await Promise.all([
    listChanged(store, listing),
    hasNewlyTracked ? listTrackedIgnored(store, root) : [],
  ]);
  const changed = new Set([...lists.flat(), ...Object.keys(latest?.snapshot.uncovered ?? {})]);
  const { stored, uncovered } = await inspect(store, root, changed);

  const usualMode = latest?.snapshot.usualMode ?? mostCommonMode(stored.values());
  const modes = new Map(Object.entries(latest?.snapshot.modes ?? {}));
  const recent: string[] = [];
  for (const path of new Set([...changed, ...(latest?.recent ?? [])])) {
    const stats = changed.has(path) ? stored.get(path) : entryAt(join(root, path));
    modes.delete(path);
    if (!stats?.isFile()) continue;
    const permissions = stats.mode & 0o7777;
    if (permissions !== usualPermissions(usualMode, (permissions & 0o100) !== 0)) modes.set(path, permissions);
    if (stats.ctimeMs > started - RECENT_MS) recent.push(path);
  }

  const isInIndex = (path: string): boolean => !Object.hasOwn(latest?.snapshot.uncovered ?? {}, path);
  const removed = [...changed].filter((path) => !stored.has(path) && isInIndex(path) && !path.endsWith("/"));
  await updateIndex(store, listing, removed, [...stored.keys()]);
  const isSame = latest && removed.length + stored.size === 0;
  const tree = isSame ? latest.snapshot.tree : String(await store.git(["write-tree"], listing)).trim();
  const snapshot = {
    root,
    tree,
    usualMode,
    modes: Object.fromEntries(modes),
    uncovered: Object.fromEntries(uncovered),
  };
  const next: Latest = { snapshot, index: isSame ? latest.index : name, recent, tracked };
  if (JSON.stringify(next) !== JSON.stringify(latest)) store.write("latest.json", JSON.stringify(next));
  const unneeded = isSame ? name : latest?.index;
  if (unneeded) fs.rmSync(join(store.folder, unneeded), { force: true });
  return snapshot;
}

/** Takes a snapshot of the workspace. `isFirstOfPair` says that it is the one before some commands. */
export async function takeSnapshot(store: Store, isFirstOfPair: boolean): Promise<Snapshot> {
  store.create();
  const name = `index-${randomUUID()}`;
  const listing = { workTree: projectFolders(store.policy.cwd)[0], index: join(store.folder, name) };
  try {
    return await scan(store, listing, name, isFirstOfPair);
  } catch (error) {
    fs.rmSync(listing.index, { force: true });
    throw error;
  }
}
