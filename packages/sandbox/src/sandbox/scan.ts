import { readdirSync, type Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { isGitName } from "../policy/git-folders.ts";
import type { Policy } from "../policy/policy.ts";
import { isEnvName } from "../policy/protected-paths.ts";
import { ancestors, entryAt, ifReachable, isWithin } from "../policy/real-path.ts";

/** Published packages hold none of the user's secrets, and a mount among them would make installs fail. */
const SKIPPED_NAME = "node_modules";
const SKIPPED_PATHS = ["/proc", "/sys", "/dev"];
const YIELD_EVERY_MS = 10;

/** An entry that may need protection. `git` is a `.git`, `bare` is laid out as one, and `sealed` cannot be listed. */
export interface Finding {
  readonly kind: "env" | "git" | "bare" | "socket" | "sealed";
  readonly path: string;
}

interface Listing {
  /** The folder's change time, or NaN if that was so recent that a further change might not move it. */
  readonly changed: number;
  readonly folders: readonly string[];
  readonly found: readonly Finding[];
}

/** What one pass over the readable folders saw. */
export interface Scan {
  readonly found: readonly Finding[];
  /** False if a readable folder was too large to look through, as the whole disk is. */
  readonly complete: boolean;
  readonly listings: ReadonlyMap<string, Listing>;
  readonly finishedAt: number;
}

/** A folder that cannot be searched now, but that a command could open with `chmod`. */
export function isSealed(entry: Stats): boolean {
  return entry.isDirectory() && (entry.mode & 0o500) !== 0o500 && entry.uid === process.getuid?.();
}

function list(folder: string, entry: Stats): Listing {
  const changed = entry.ctimeMs;
  const settled = Date.now() - changed > (changed % 1000 === 0 ? 2000 : 20);
  const entries = isSealed(entry) ? undefined : ifReachable(() => readdirSync(folder, { withFileTypes: true }));
  if (!entries) return { changed: Number.NaN, folders: [], found: [{ kind: "sealed", path: folder }] };
  const folders: string[] = [];
  const found: Finding[] = [];
  const prefix = folder === "/" ? "/" : `${folder}/`;
  for (const child of entries) {
    const { name } = child;
    if (isGitName(name)) found.push({ kind: "git", path: prefix + name });
    else if (child.isDirectory()) {
      if (name !== SKIPPED_NAME) folders.push(prefix + name);
    } else if (name[0] === "." && isEnvName(name)) found.push({ kind: "env", path: prefix + name });
    else if (child.isSocket()) found.push({ kind: "socket", path: prefix + name });
    else if (name === "HEAD" && entries.some((other) => other.name === "objects" || other.name === "commondir")) {
      found.push({ kind: "bare", path: folder });
    }
  }
  return { changed: settled ? changed : Number.NaN, folders, found };
}

/**
 * Looks through the workspace and the other opened folders, and at the top of each toolchain. Only folders that changed
 * are read again. A failure that says nothing about a folder, such as a lack of descriptors, fails the scan.
 */
export async function scanFolders(policy: Policy, homes: readonly string[], previous?: Scan): Promise<Scan> {
  const listings = new Map<string, Listing>();
  const found: Finding[] = [];

  function visit(folder: string, keep: (finding: Finding) => boolean = () => true): readonly string[] {
    const entry = listings.has(folder) ? undefined : entryAt(folder);
    if (!entry?.isDirectory()) return [];
    const known = previous?.listings.get(folder);
    const listing = known?.changed === entry.ctimeMs ? known : list(folder, entry);
    listings.set(folder, listing);
    for (const finding of listing.found) if (keep(finding)) found.push(finding);
    return listing.folders;
  }

  const { rules, roots } = policy.readRules();
  const isWide = (root: string): boolean =>
    !policy.workspaceRoots.includes(root) && (root === "/" || homes.some((home) => isWithin(home, root)));
  const pending = roots.filter((root) => !isWide(root) && (root === policy.cwd || !root.split("/").some(isGitName)));
  let yieldAt = performance.now() + YIELD_EVERY_MS;
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    if ((rules.get(folder) ?? "readable") !== "readable" || SKIPPED_PATHS.includes(folder)) continue;
    for (const child of visit(folder)) pending.push(child);
    if (performance.now() > yieldAt) {
      await setImmediate();
      yieldAt = performance.now() + YIELD_EVERY_MS;
    }
  }
  const wide = roots.filter(isWide);
  const above = policy.workspaceRoots
    .flatMap(ancestors)
    .filter((folder) => wide.some((root) => isWithin(folder, root)));
  for (const folder of [...above, ...policy.toolchains().installed]) visit(folder, ({ kind }) => kind === "env");
  // A workspace can lie in a repository that is not shown as a whole, such as one that holds the home folder.
  for (const folder of new Set(policy.workspaceRoots.flatMap(ancestors))) {
    const path = `${folder === "/" ? "" : folder}/.git`;
    if (!found.some((finding) => finding.path === path) && entryAt(path)) found.push({ kind: "git", path });
  }
  return { found, complete: wide.length === 0, listings, finishedAt: performance.now() };
}

/** The paths of one kind that a scan found. */
export function pathsOf({ found }: Scan, kind: Finding["kind"]): string[] {
  return found.flatMap((finding) => (finding.kind === kind ? finding.path : []));
}

/** Whether a `.env` file has appeared in a folder since the scan. It reads that folder alone. */
export function gainedEnvFile(scan: Scan, folder: string): boolean {
  const [entry, known] = [entryAt(folder), scan.listings.get(folder)];
  if (!entry || !known || known.changed === entry.ctimeMs) return false;
  const isNew = ({ kind, path }: Finding): boolean => kind === "env" && !known.found.some((old) => old.path === path);
  return list(folder, entry).found.some(isNew);
}
