import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { WindlassError } from "@windlass/protocol";

/** Refuses a folder in which git could not undo the model's changes. In a worktree, `.git` is a file. */
export function checkInsideGit(cwd: string): void {
  for (let folder = cwd; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder !== dirname(folder)) continue;
    throw new WindlassError("invalid_argument", `${cwd} is not inside a git repository.`, {
      hint: "Run `git init` there, or pass --skip-git-repo-check.",
    });
  }
}
