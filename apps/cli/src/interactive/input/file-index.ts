import { readdir, readFile } from "node:fs/promises";
import { join, relative } from "node:path";
import { setTimeout } from "node:timers/promises";
import { projectFolders } from "@windlass/sdk";
import ignore, { type Ignore } from "ignore";

/** A listing stops growing here, since a home folder can hold millions of files. */
const MAX_PATHS = 500_000;
/** How old a listing may be before a search makes a new one. */
const FRESH_MS = 10_000;
/** How long the first search waits for the listing, before it answers from the part that there is. */
const PATIENCE_MS = 1000;
const FOLDERS_AT_ONCE = 64;

/** The rules of one `.gitignore`, and its folder from the project's root. */
interface Rules {
  readonly base: string;
  readonly matcher: Ignore;
}

/** A folder to list: its path from the project's root, and the rules that apply in it, innermost first. */
interface Folder {
  readonly path: string;
  readonly rules: readonly Rules[];
}

async function withRules(root: string, { path, rules }: Folder, file = `${path}.gitignore`): Promise<Folder> {
  // Without rules that can be read, more names are offered, which is harmless.
  const text = await readFile(join(root, file), "utf8").catch(() => "");
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  return { path, rules: text ? [{ base: path, matcher }, ...rules] : rules };
}

function isIgnored(path: string, rules: readonly Rules[]): boolean {
  for (const { base, matcher } of rules) {
    const { ignored, unignored } = matcher.test(path.slice(base.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** A path from the working folder, and the folder that holds it. */
interface Entry {
  readonly path: string;
  /** The path as queries are compared with it. */
  readonly folded: string;
  readonly name: string;
  readonly folder: Folder;
}

const fold = (text: string): string => text.normalize().toLowerCase();

/** Lists the folders that Git would not ignore, the nearest first. It runs no program, since a repository can configure Git. */
async function listPaths(cwd: string, found: Entry[]): Promise<void> {
  const [root, ...inner] = projectFolders(cwd);
  let start = await withRules(root, { path: "", rules: [] }, ".git/info/exclude");
  for (const folder of inner) start = { ...(await withRules(root, start)), path: `${relative(root, folder)}/` };
  const queue = [start];
  async function list(plain: Folder): Promise<void> {
    // A folder that cannot be listed has no names to offer.
    const entries = await readdir(join(root, plain.path), { withFileTypes: true }).catch(() => []);
    const hasRules = entries.some((entry) => entry.name === ".gitignore" && entry.isFile());
    const folder = hasRules ? await withRules(root, plain) : plain;
    const prefix = folder.path.slice(start.path.length);
    for (const entry of entries) {
      const name = entry.isDirectory() ? `${entry.name}/` : entry.name;
      if (entry.name === ".git" || (entry.isDirectory() && isIgnored(folder.path + name, folder.rules))) continue;
      found.push({ path: prefix + name, folded: fold(prefix + name), name, folder });
      if (entry.isDirectory()) queue.push({ path: folder.path + name, rules: folder.rules });
    }
  }
  for (let next = 0; next < queue.length && found.length < MAX_PATHS; ) {
    const batch = queue.slice(next, next + FOLDERS_AT_ONCE);
    next += batch.length;
    await Promise.all(batch.map(list));
  }
}

function holdsInOrder(path: string, letters: readonly string[], from: number): boolean {
  let at = from - 1;
  for (const letter of letters) {
    at = path.indexOf(letter, at + 1);
    if (at < 0) return false;
  }
  return true;
}

/** Lower is better: a match in the name beats one in the folders, a whole one beats a scattered one, and short wins. */
function rank(path: string, query: string, letters: readonly string[]): number {
  if (!holdsInOrder(path, letters, 0)) return Number.POSITIVE_INFINITY;
  const name = path.lastIndexOf("/", path.length - 2) + 1;
  const at = path.indexOf(query, name);
  const tier = at === name ? 0 : at > 0 ? 1 : path.includes(query) ? 2 : holdsInOrder(path, letters, name) ? 3 : 4;
  return tier * 10_000 + path.length;
}

/** The files and folders under the working folder, for the `@` search. */
export class FileIndex {
  readonly #cwd: string;
  #paths: Entry[] = [];
  #staleAt = 0;

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  /** The best paths that hold the query's letters in order. A folder's path ends with a slash. */
  async search(text: string, limit: number): Promise<string[]> {
    if (performance.now() >= this.#staleAt) await this.#refresh();
    const query = fold(text).replace(/^\.\//, "");
    const letters = [...query];
    const best: { path: string; score: number }[] = [];
    for (const { path, folded, name, folder } of this.#paths) {
      const score = rank(folded, query, letters);
      if (score >= (best[limit - 1]?.score ?? Number.POSITIVE_INFINITY)) continue;
      // Testing every file against the ignore rules would take longer than listing them, so only the best are tested.
      if (isIgnored(folder.path + name, folder.rules)) continue;
      best.splice(best.findLastIndex((other) => other.score <= score) + 1, 0, { path, score });
      if (best.length > limit) best.pop();
    }
    return best.map(({ path }) => path);
  }

  /** A small project is listed again before the search goes on. In a large one, the old listing serves meanwhile. */
  async #refresh(): Promise<void> {
    const isFirst = this.#paths.length === 0;
    const paths = isFirst ? this.#paths : [];
    this.#staleAt = Number.POSITIVE_INFINITY;
    const listing = listPaths(this.#cwd, paths).finally(() => {
      this.#paths = paths;
      this.#staleAt = performance.now() + FRESH_MS;
    });
    await Promise.race([listing, setTimeout(isFirst ? PATIENCE_MS : PATIENCE_MS / 10, undefined, { ref: false })]);
  }
}
