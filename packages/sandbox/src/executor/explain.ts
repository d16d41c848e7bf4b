import { basename, dirname, join, resolve } from "node:path";
import type { CommandReport, Environment, Obstacle } from "@windlass/protocol";
import { expandPaths, GIT_SETTINGS, TOOL_SETTINGS } from "../policy/known-folders.ts";
import type { Policy } from "../policy/policy.ts";
import { userHomes } from "../policy/protected-paths.ts";
import { entryAt, isWithin, isWithinAny, realPath } from "../policy/real-path.ts";
import { folderToOpen } from "./read.ts";

const MAX_WORDS = 200;
const MAX_OBSTACLES = 3;
const WORD = /"([^"\n$]+)"|'([^'\n]+)'|[^\s"'`‘’:;,=|&<>()[\]]+/g;
const FILE_ERROR =
  /no such file|not found|not exist|ENOENT|EACCES|EPERM|EBUSY|EROFS|denied|not permitted|read-only file|resource busy|special file|file type|regular files|can(no|')t (open|find|read|access)|could not (open|find|read)/i;
/** A command that succeeded can have met a hidden path only if it names one outside the workspace, or a `.env` file. */
const MAY_BE_HIDDEN = /^(\/|~|\$\{?HOME)|\.\.|\.env/i;
/** Commands have their own version of these. */
const OWN_PLACES = ["/dev", "/proc", "/var/tmp"];

function wordsIn(text: string): string[] {
  const words = (part: string): string[] =>
    [...part.matchAll(WORD)].flatMap(([word, double, single]) => {
      const quoted = double ?? single;
      // What is quoted may be a path with spaces, or a script that holds paths.
      return quoted === undefined ? word : [quoted, ...words(quoted)];
    });
  return words(text).slice(0, MAX_WORDS);
}

/** The paths that a command named, or that its errors name, and that the sandbox keeps from it. */
export function hiddenPaths(
  policy: Policy,
  report: CommandReport,
  env: Environment,
  tmp: string | undefined,
): Obstacle[] {
  const errors = report.output.split("\n").filter((line) => FILE_ERROR.test(line));
  const failed = report.exitCode !== 0 || errors.length > 0;
  // A bare `cd ..` is nearly always a step back within the workspace.
  const command = report.command.replace(/\bcd \.\.(?=\s*(?:$|[;&)\n]))/g, "");
  const named = wordsIn(command).filter((word) => failed || MAY_BE_HIDDEN.test(word));
  const reported = wordsIn(errors.slice(-20).join("\n"));
  const [home] = userHomes(env);
  const obstacles = new Map<string, Obstacle>();
  for (const word of new Set([...named, ...reported])) {
    const expanded = word.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, (tilde) => home ?? tilde);
    // A pattern stands for the folder that it searches.
    const path = resolve(report.cwd, expanded.replace(/[^/]*[*?].*/s, ""));
    if (obstacles.size === MAX_OBSTACLES) break;
    if (path === "/" || path === "/tmp" || isWithinAny(path, OWN_PLACES) || !entryAt(path)) continue;
    const rule = policy.ruleFor(path);
    if (rule === "secret") {
      const text = `${path} may hold credentials, so it is hidden: it reads as empty or missing, so a copy of it is not the file, and what is written to it is not saved. Only the user can open it, with [sandbox_read] allow.`;
      obstacles.set(path, { text });
    } else if (rule === "private" && !isOwn(path, policy, tmp) && !isSettings(path, env)) {
      const access = folderToOpen(realPath(path), policy, env);
      obstacles.set(access, { text: `${path} is outside the workspace, so it is hidden from commands.`, access });
    }
  }
  if (errors.some((line) => /\.git\b.*(read-only file|not permitted)/i.test(line))) {
    obstacles.set(".git", {
      text: "Commands cannot change the user's Git repository, so this has to run outside the sandbox.",
    });
  }
  if (errors.some((line) => /listen EPERM|socket.*not permitted/i.test(line))) {
    const text = "This kind of socket is blocked here. A command that needs it has to run outside the sandbox.";
    obstacles.set("socket", { text });
  }
  return [...obstacles.values()];
}

/** Commands get these without their credentials. */
function isSettings(path: string, env: Environment): boolean {
  return expandPaths([...GIT_SETTINGS, ...TOOL_SETTINGS], env).includes(path);
}

/** The host may happen to have a file in `/tmp` under the same name as the session. */
function isOwn(path: string, policy: Policy, tmp: string | undefined): boolean {
  const isInTmp = tmp !== undefined && dirname(path) === "/tmp" && !isWithin(policy.cwd, path);
  return isInTmp && entryAt(join(tmp, basename(path))) !== undefined;
}
