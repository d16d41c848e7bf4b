import { WindlassError } from "@windlass/protocol";
import { isRepository, projectFolders } from "@windlass/sdk";

/** Refuses a folder in which git could not undo the model's changes. */
export function checkInsideGit(cwd: string): void {
  if (isRepository(projectFolders(cwd)[0])) return;
  throw new WindlassError("invalid_argument", `${cwd} is not inside a git repository.`, {
    hint: "Run `git init` there, or pass --skip-git-repo-check.",
  });
}
