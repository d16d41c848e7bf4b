import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { pinnedPath } from "../files/file-system.ts";
import { commonFolder, pathFrom, readSettings } from "../policy/git-folders.ts";
import { entryAt, isWithinAny } from "../policy/real-path.ts";

/** The settings that `git init`, `git clone` and everyday work write. None of them names a program or a further file. */
const HARMLESS: Readonly<Record<string, RegExp>> = {
  core: /^(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|sparsecheckout(cone)?|worktree)$/,
  extensions: /^(objectformat|refstorage|worktreeconfig|relativeworktrees|partialclone)$/,
  user: /^(name|email)$/,
  remote: /^(url|pushurl|fetch|mirror|tagopt|promisor|partialclonefilter)$/,
  branch: /^(remote|merge|rebase)$/,
  submodule: /^(url|active)$/,
  init: /^defaultbranch$/,
  commit: /^gpgsign$/,
  pull: /^(rebase|ff)$/,
  push: /^(default|autosetupremote)$/,
  lfs: /^repositoryformatversion$/,
};
const HEADER = /^\[([a-z]+)(?: "[^"\\\p{Cc}]*")?\]$/iu;
const ENTRY = /^([a-z]+) *= *([^\\"\p{Cc}]*)$/iu;

/** The lines of a Git config that are plainly harmless. Whatever is not fully understood is left out. */
export function harmlessConfig(text: string, mayHoldWorktree: (path: string) => boolean): string {
  let section: RegExp | undefined;
  function keep(line: string): boolean {
    if (line.startsWith("[")) {
      const name = HEADER.exec(line)?.[1]?.toLowerCase() ?? "";
      section = Object.hasOwn(HARMLESS, name) ? HARMLESS[name] : undefined;
      return section !== undefined;
    }
    const [, key = "", value = ""] = ENTRY.exec(line) ?? [];
    // `name::address` starts a helper program, and a worktree elsewhere would make a checkout write there.
    if (value.includes("::") || (/^worktree$/i.test(key) && (/[#;]/.test(value) || !mayHoldWorktree(value))))
      return false;
    return line === "" || section?.test(key.toLowerCase()) === true;
  }
  const lines = text.split("\n").filter((line) => keep(line.replace(/^[ \t]+|[ \t\r]+$/g, "")));
  return lines.join("\n");
}

/** Renames an entry so that Git ignores it, leaves `replacement` in its place, and gives the warning for the user. */
export function setAside(path: string, replacement?: string): string {
  const name = basename(path);
  const fd = fs.openSync(dirname(path), fs.constants.O_RDONLY | fs.constants.O_DIRECTORY);
  try {
    // A running command could swap the folder for a link, or have made it read-only.
    const folder = pinnedPath(fs, fd, dirname(path));
    const { mode } = fs.fstatSync(fd);
    if ((mode & 0o700) !== 0o700) fs.fchmodSync(fd, mode | 0o700);
    let aside = `${name}.unapproved`;
    for (let count = 2; entryAt(`${folder}/${aside}`); count++) aside = `${name}.unapproved-${count}`;
    fs.renameSync(`${folder}/${name}`, `${folder}/${aside}`);
    if (replacement !== undefined) fs.writeFileSync(`${folder}/${name}`, replacement, { flag: "wx" });
    return (
      `${path} is new, and could make Git run a program outside the sandbox, so it was renamed to ${aside}. ` +
      "To approve it, read it and rename it back."
    );
  } finally {
    fs.closeSync(fd);
  }
}

/** Makes one of a Git folder's control entries harmless. It gives a warning if that took a change. */
export function disarm(path: string, writableRoots: readonly string[]): string | undefined {
  const entry = entryAt(path);
  const [gitFolder, name] = [dirname(path), basename(path)];
  if (!entry) return undefined;
  if (name === "commondir") return commonFolder(gitFolder) ? undefined : setAside(path);
  if (name === "hooks") {
    const canList = entry.isDirectory() && (entry.mode & 0o400) !== 0;
    return canList && fs.readdirSync(path).every((hook) => hook.endsWith(".sample")) ? undefined : setAside(path);
  }
  const text = entry.isFile() ? readSettings(path) : undefined;
  const harmless = harmlessConfig(text ?? "", (worktree) => isWithinAny(pathFrom(gitFolder, worktree), writableRoots));
  return harmless === text && Buffer.byteLength(text) === entry.size
    ? undefined
    : setAside(join(gitFolder, name), harmless);
}
