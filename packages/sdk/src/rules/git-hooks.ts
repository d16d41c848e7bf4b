import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "@windlass/protocol";

/** The hooks that Git LFS installs: a check that it is there, and a call to it. */
const LFS_HOOK = /^#!\/bin\/sh\ncommand -v git-lfs .*\ngit lfs [\w-]+ "\$@"\s*$/;

/**
 * Whether Git may run a hook in this folder. Hooks commonly run the project's scripts and tests, which the model can
 * write. It is also true when Git cannot say.
 */
export function mayRunHooks(cwd: string, env: Environment): boolean {
  try {
    const args = ["rev-parse", "--path-format=absolute", "--git-common-dir", "--git-path", "hooks"];
    const answer = execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe", timeout: 5000 });
    const [gitFolder = "", hooks = ""] = answer.split("\n");
    // A folder that core.hooksPath names may be one in which commands can write.
    if (hooks !== join(gitFolder, "hooks")) return true;
    const names = existsSync(hooks) ? readdirSync(hooks) : [];
    return names.some((name) => !name.endsWith(".sample") && !LFS_HOOK.test(readFileSync(join(hooks, name), "utf8")));
  } catch {
    return true;
  }
}
