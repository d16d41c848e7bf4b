import { dirname, resolve } from "node:path";

const MAX_FOLDERS = 16;
/** A heredoc's text follows the command, and is not about where it works. */
const SCANNED_CHARACTERS = 1000;

/** A guess at the folders that a script works in: its own, those after `cd`, and those of the paths that it names. */
export function namedFolders(script: string, cwd: string): string[] {
  const [head = ""] = script.slice(0, SCANNED_CHARACTERS).split("<<", 1);
  const words = Array.from(
    head.matchAll(/"([^"]*)"|'([^']*)'|[^\s;&|<>()"']+/g),
    (word) => word[1] ?? word[2] ?? word[0],
  );
  const folders = [cwd];
  let current = cwd;
  for (const [index, word] of words.entries()) {
    if (/^[-$~]|:\/\/|\n/.test(word)) continue;
    if (words[index - 1] === "cd") {
      current = resolve(current, word);
      folders.push(current);
    } else if (word.includes("/")) {
      // The last name counts as a folder only if a slash follows it.
      folders.push(dirname(resolve(current, `${word}_`)));
    }
  }
  return [...new Set(folders)].slice(0, MAX_FOLDERS);
}
