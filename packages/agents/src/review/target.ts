import { type ToolContext, textOf, WindlassError } from "@windlass/protocol";
import { asObject, asText } from "@windlass/protocol/internal";

/** What a code review looks at. */
export type ReviewTarget =
  /** Staged, unstaged and untracked changes. */
  | { readonly uncommitted: true }
  /** What would be merged into this branch. */
  | { readonly base: string }
  | { readonly commit: string; readonly title?: string }
  /** Whatever these words ask for. */
  | { readonly prompt: string };

const KINDS = ["uncommitted", "base", "commit", "prompt"];

/** The request for a review, as the conversation keeps it. It refuses anything but exactly one target. */
export function describeTarget(target: ReviewTarget): string {
  const given = Object.entries(asObject(target)).filter(([kind]) => KINDS.includes(kind));
  const [kind, value] = given[0] ?? [];
  if (given.length !== 1 || (kind === "uncommitted" ? value !== true : !asText(value)?.trim())) {
    throw new WindlassError("invalid_argument", `A review needs exactly one of: ${KINDS.join(", ")}.`);
  }
  if ("base" in target) return `Review the changes against ${target.base}.`;
  if ("commit" in target) return `Review the commit ${target.commit}${target.title ? ` (${target.title})` : ""}.`;
  return "prompt" in target ? target.prompt : "Review the uncommitted changes.";
}

/** Runs git as the model would, so that it works in any executor and a repository's settings run nothing outside it. */
async function git(call: ToolContext, command: string, revision: string, problem: string): Promise<string> {
  const cmd = `git ${command} --end-of-options '${revision.replaceAll("'", "'\\''")}'`;
  const result = await call.callTool("exec_command", { cmd, login: false, yield_time_ms: 30_000 });
  const { exit_code: exitCode, output } = asObject(result.value);
  const said = (asText(output) ?? textOf(result.content)).trim();
  const id = /^[0-9a-f]{40,64}$/m.exec(said)?.[0];
  if (exitCode === 0 && id) return id;
  throw new WindlassError("invalid_argument", `${problem} ${said}`.trim());
}

/** The reviewer's task. It rejects for a branch or a commit that does not exist. */
export async function taskFor(target: ReviewTarget, call: ToolContext): Promise<string> {
  const request = describeTarget(target);
  if ("base" in target) {
    const id = await git(call, "merge-base HEAD", target.base, `Cannot compare with the branch ${target.base}.`);
    return `${request} The merge base is ${id}, so \`git diff ${id}\` shows them.`;
  }
  if ("commit" in target) {
    const problem = `Cannot find the commit ${target.commit}.`;
    return `${request} \`git show ${await git(call, "rev-parse --verify", `${target.commit}^{commit}`, problem)}\` shows it.`;
  }
  return "prompt" in target ? request : `${request} They are the staged, unstaged and untracked files.`;
}
