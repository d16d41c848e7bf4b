import { join, relative } from "node:path";
import { commonFolder, repositoryAround } from "../policy/git-folders.ts";
import { entryAt, isWithin, realPath } from "../policy/real-path.ts";
import { entriesOf, type Store } from "./store.ts";

const LISTING_MS = 15_000;
/** How deep repositories within repositories are followed. */
const MAX_NESTING = 4;
/** Git's id of an empty file. */
const EMPTY = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

/** The folder whose files an index lists, and that index. */
export interface Listing {
  readonly workTree: string;
  readonly index: string;
}

const gitFolderAt = (root: string): string | undefined => repositoryAround(root)?.gitFolder;

/** The user's and the repository's own lists of what to ignore, weakest first. */
export function excludeFiles({ env }: Store, root: string): string[] {
  const gitFolder = gitFolderAt(root);
  const config = env.XDG_CONFIG_HOME || (env.HOME && join(env.HOME, ".config"));
  const files = [
    config && join(config, "git/ignore"),
    gitFolder && join(commonFolder(gitFolder) ?? gitFolder, "info/exclude"),
  ];
  return files.flatMap((file) => (file && entryAt(realPath(file))?.isFile() ? file : []));
}

/** The options that make git ignore what the user's own git would by default. */
function ignoreOptions(store: Store, root: string): string[] {
  const { policy } = store;
  const lists = excludeFiles(store, root).map((file) => `--exclude-from=${file}`);
  const home = policy.home && isWithin(policy.home, root) ? relative(root, policy.home) : undefined;
  if (home) lists.push(`--exclude=/${home.replace(/[*?[\\ ]/g, "\\$&")}/`);
  return ["--exclude-standard", ...lists, "--exclude=.windlass-*"];
}

const within = ({ policy }: Store, root: string): string[] => ["--", `:(literal)${relative(root, policy.cwd) || "."}`];

/** The paths that may differ from the index, and those that it lacks and that are not ignored. */
export async function listChanged(store: Store, listing: Listing, depth = 0): Promise<string[]> {
  const { workTree } = listing;
  const options = { ...listing, timeoutMs: LISTING_MS };
  const folder = within(store, workTree);
  const outputs = await Promise.all([
    store.git(["ls-files", "-z", "--others", ...ignoreOptions(store, workTree), ...folder], options),
    entryAt(listing.index) ? store.git(["diff-files", "-z", "--name-only", ...folder], options) : Buffer.alloc(0),
  ]);
  const paths = outputs.flatMap(entriesOf);
  const nested = paths.filter((path) => path.endsWith("/"));
  if (nested.length === 0 || depth === MAX_NESTING) return paths;
  // Git does not look inside another repository, unless the index has a file there. The stand-in is then seen as deleted.
  const input = nested.map((path) => `100644 ${EMPTY}\t${path}.windlass-stand-in\0`).join("");
  await store.git(["update-index", "-z", "--replace", "--index-info"], { ...listing, input });
  return listChanged(store, listing, depth + 1);
}

/** A value that changes whenever the index of the workspace's own repository does. */
export function trackedStamp(root: string): string {
  const gitFolder = gitFolderAt(root);
  const stats = gitFolder ? entryAt(join(gitFolder, "index")) : undefined;
  return stats?.isFile() ? `${stats.ino} ${stats.mtimeMs}` : "";
}

/** The files that the workspace's repository tracks although a rule ignores them. Its index is only read. */
export async function listTrackedIgnored(store: Store, workTree: string): Promise<string[]> {
  const index = join(gitFolderAt(workTree) ?? "", "index");
  const args = [
    "ls-files",
    "-z",
    "--cached",
    "--ignored",
    ...ignoreOptions(store, workTree),
    ...within(store, workTree),
  ];
  // A split, sparse or SHA-256 index cannot be read from another Git folder. Such files then count as ignored.
  return store.git(args, { workTree, index, timeoutMs: LISTING_MS }).then(entriesOf, () => []);
}
