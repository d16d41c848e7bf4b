import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

function markdownIn(folder: string): string[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (/^(\.|(node_modules|dist|src|tests|bench|CHANGELOG\.md)$)/.test(entry.name)) return [];
    return entry.isDirectory() ? markdownIn(path) : path.endsWith(".md") ? [path] : [];
  });
}

const FENCE = /^( *)(`{3,})(\w*)\n(.*?)^\1\2$/gms;

/** Each page of the manual and each README, with its code blocks apart from its prose. */
export const pages = markdownIn(".").map((path) => {
  const text = readFileSync(join(root, path), "utf8");
  const blocks = [...text.matchAll(FENCE)].map((match) => ({
    path,
    /** The line of the opening fence. */
    line: text.slice(0, match.index).split("\n").length,
    language: match[3],
    code: match[4],
  }));
  return { path, blocks, prose: text.replace(FENCE, "") };
});

export const blocksIn = (...languages: string[]) =>
  pages.flatMap(({ blocks }) => blocks).filter(({ language }) => languages.includes(language));
