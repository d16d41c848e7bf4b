import { existsSync } from "node:fs";
import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { projectFolders } from "@windlass/sdk";

/** Refuses a folder in which git could not undo the model's changes. In a worktree, `.git` is a file. */
export function checkInsideGit(cwd: string): void {
  if (existsSync(join(projectFolders(cwd)[0], ".git"))) return;
  throw new WindlassError("invalid_argument", `${cwd} is not inside a git repository.`, {
    hint: "Run `git init` there, or pass --skip-git-repo-check.",
  });
}
