import { parse } from "node:path";

/** A text file of the workspace. */
export interface SourceFile {
  readonly path: string;
  readonly text: string;
}

/** How much more a word counts in a file's path than in its text. */
const PATH_WEIGHT = 3;
/** What the best few files import gets a bonus, so that a definition comes before its uses. */
const LEADS = 3;
const IMPORTED_BONUS = 0.25;
const IMPORT = /\b(import|from|require|include|use)\b.*/g;

/** Whether a path looks like that of a test. */
export function isTest(path: string): boolean {
  return /(^|[/_.-])(tests?|specs?)[/_.-]/i.test(path);
}

/** The words of prose or code, with `camelCase` and `snake_case` split and a plural's `s` dropped. */
function wordsOf(text: string): Set<string> {
  const words = text.match(/\p{Lu}?\p{Ll}{3,}|\p{Lu}{3,}(?!\p{Ll})|\p{Lo}{2,}|\d{2,}/gu) ?? [];
  return new Set(words.map((word) => word.toLowerCase().replace(/s$/, "")));
}

/** Orders paths by how many words they share with a request. Those that it names come first. */
export function rankPaths(paths: readonly string[], request: string): string[] {
  const wanted = wordsOf(request);
  const score = (path: string): number =>
    [...wordsOf(path)].filter((word) => wanted.has(word)).length + (request.includes(path) ? wanted.size : 0);
  return paths
    .map((path) => ({ path, score: score(path) }))
    .sort((a, b) => b.score - a.score)
    .map(({ path }) => path);
}

/** The files that bear on a request, the best first. Rare words count most, and a test leads to what it imports. */
export function rankFiles(files: readonly SourceFile[], request: string): SourceFile[] {
  const entries = files.map((file) => ({ file, inPath: wordsOf(file.path), inText: wordsOf(file.text), score: 0 }));
  for (const word of wordsOf(request)) {
    const having = entries.filter(({ inPath, inText }) => inPath.has(word) || inText.has(word));
    for (const entry of having) entry.score += (entry.inPath.has(word) ? PATH_WEIGHT : 1) / having.length;
  }
  const best = Math.max(1, ...entries.map(({ score }) => score));
  for (const entry of entries) if (request.includes(parse(entry.file.path).base)) entry.score += best;
  entries.sort((a, b) => b.score - a.score);
  for (const { file } of entries.slice(0, LEADS)) {
    const imported = wordsOf(file.text.match(IMPORT)?.join("\n") ?? "");
    for (const entry of entries) {
      const name = [...wordsOf(parse(entry.file.path).name)];
      if (entry.file === file || name.length === 0 || !name.every((word) => imported.has(word))) continue;
      entry.score += isTest(file.path) ? IMPORTED_BONUS / 2 : IMPORTED_BONUS;
    }
  }
  return entries
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ file }) => file);
}
