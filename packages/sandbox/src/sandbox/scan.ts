import { type Dirent, readdirSync, type Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { Policy } from "../policy/policy.ts";
import { isEnvName, isGitName } from "../policy/protected-paths.ts";
import { ancestors, entryAt } from "../policy/real-path.ts";

/** Published packages hold none of the user's secrets, and a mount among them would make installs fail. */
const SKIPPED_NAME = "node_modules";
const SKIPPED_PATHS = ["/proc", "/sys", "/dev"];
const YIELD_EVERY_MS = 10;

interface Listing {
  /** The folder's change time, or NaN if that was so recent that a further change might not move it. */
  readonly changed: number;
  readonly folders: readonly string[];
  readonly found: readonly string[];
}

/** What one pass over the workspace saw. */
export interface Scan {
  /** `.env` and `.git` entries, and sealed folders. */
  readonly found: readonly string[];
  readonly listings: ReadonlyMap<string, Listing>;
  readonly finishedAt: number;
}

/** A folder that cannot be searched now, but that a command could open with `chmod`. */
export function isSealed(entry: Stats): boolean {
  return entry.isDirectory() && (entry.mode & 0o500) !== 0o500 && entry.uid === process.getuid?.();
}

function list(folder: string, changed: number): Listing {
  const clockStepMs = changed % 1000 === 0 ? 2000 : 20;
  const settled = Date.now() - changed > clockStepMs;
  const folders: string[] = [];
  const found: string[] = [];
  let entries: Dirent[] = [];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    // It has just gone, or belongs to another user.
  }
  const prefix = folder === "/" ? "/" : `${folder}/`;
  for (const entry of entries) {
    const { name } = entry;
    if (entry.isDirectory() && !isGitName(name)) {
      if (name !== SKIPPED_NAME) folders.push(prefix + name);
    } else if (name[0] === "." && (isGitName(name) || isEnvName(name))) found.push(prefix + name);
  }
  return { changed: settled ? changed : Number.NaN, folders, found };
}

/** Looks through the workspace roots, and in the folders above them. Only folders that changed are read again. */
export async function scanWorkspace(policy: Policy, previous?: Scan): Promise<Scan> {
  const listings = new Map<string, Listing>();
  const found = new Set<string>();

  function visit(folder: string): readonly string[] {
    const entry = entryAt(folder);
    if (!entry?.isDirectory()) return [];
    if (isSealed(entry)) {
      found.add(folder);
      return [];
    }
    const known = previous?.listings.get(folder);
    const listing = known?.changed === entry.ctimeMs ? known : list(folder, entry.ctimeMs);
    listings.set(folder, listing);
    for (const path of listing.found) found.add(path);
    return listing.folders;
  }

  const pending = [...policy.workspaceRoots];
  const rules = policy.readRules();
  let yieldAt = performance.now() + YIELD_EVERY_MS;
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    if (listings.has(folder) || rules.get(folder) === false || SKIPPED_PATHS.includes(folder)) continue;
    for (const child of visit(folder)) pending.push(child);
    if (performance.now() > yieldAt) {
      await setImmediate();
      yieldAt = performance.now() + YIELD_EVERY_MS;
    }
  }
  for (const folder of policy.workspaceRoots.flatMap(ancestors)) if (!listings.has(folder)) visit(folder);
  return { found: [...found], listings, finishedAt: performance.now() };
}
