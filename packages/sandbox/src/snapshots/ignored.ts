import fs from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { ancestors, entryAt, isWithin } from "../policy/real-path.ts";
import { excludeFiles } from "./list-changed.ts";
import type { Version } from "./records.ts";
import { entriesOf, type Store } from "./store.ts";

/** The text of each `.gitignore` that applied in a snapshot. Those above the workspace are in none, so they are read. */
async function ignoreRules(
  store: Store,
  root: string,
  files: ReadonlyMap<string, Version>,
): Promise<Map<string, string>> {
  const stored = [...files].filter(([path]) => basename(path) === ".gitignore");
  const blobs = await store.readBlobs(stored.map(([, { id }]) => id));
  const rules = new Map(stored.map(([path, { id }]) => [path, blobs.get(id)?.toString() ?? ""]));
  for (const path of ancestors(store.policy.cwd).map((folder) => join(folder, ".gitignore"))) {
    if (isWithin(path, root) && entryAt(path)?.isFile()) rules.set(path, fs.readFileSync(path, "utf8"));
  }
  // Earlier lines are the weaker ones, so the other lists can go at the top of the root's file.
  const top = join(root, ".gitignore");
  const lists = [...excludeFiles(store, root).map((file) => fs.readFileSync(file, "utf8")), rules.get(top) ?? ""];
  return rules.set(top, lists.map((text) => text.replace(/^\ufeff/, "")).join("\n"));
}

/** Those of some absolute paths that were ignored when a snapshot with these files was taken. */
export async function ignoredUnder(
  store: Store,
  root: string,
  files: ReadonlyMap<string, Version>,
  paths: readonly string[],
): Promise<string[]> {
  if (paths.length === 0) return [];
  const workTree = fs.mkdtempSync(join(store.folder, "draft-"));
  try {
    for (const [path, text] of await ignoreRules(store, root, files)) {
      const copy = join(workTree, relative(root, path));
      fs.mkdirSync(dirname(copy), { recursive: true });
      fs.writeFileSync(copy, text);
    }
    const input = paths.map((path) => `./${relative(root, path)}\0`).join("");
    const output = await store.git(["check-ignore", "--no-index", "-z", "--stdin"], { workTree, input, accept: 1 });
    return entriesOf(output).map((path) => join(root, path));
  } finally {
    fs.rmSync(workTree, { recursive: true, force: true });
  }
}
