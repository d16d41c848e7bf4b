import { resolve } from "node:path";
import type { Command } from "unbash";
import { literal } from "../shell/words.ts";

function isPatchCall(command: Command): boolean {
  return /^apply_?patch$/.test(literal(command.name) ?? "");
}

/** The patch that a call gets as a heredoc or as its one argument. A heredoc is taken as it stands, quoted or not. */
function patchOf({ args, redirects }: Command): string | undefined {
  const [redirect] = redirects;
  if (args.length + redirects.length !== 1) return undefined;
  if (redirect?.type !== "HereDoc") return literal(redirect?.type === "HereString" ? redirect.target : args[0]);
  return redirect.operator === "<<-" ? redirect.body.text.replace(/^\t+/gm, "") : redirect.body.text;
}

/**
 * Recognises a script that only applies a patch, perhaps after `cd FOLDER &&`. One that calls `apply_patch` among
 * other commands is `mixed`: the shell has no such program, and would run the rest as if the patch had been applied.
 */
export async function findPatch(
  script: string,
  cwd: string,
): Promise<{ readonly patch: string; readonly cwd: string } | "mixed" | undefined> {
  if (!/apply_?patch/.test(script) || !/\*\*\* Begin Patch|^\s*\+\+\+ /m.test(script)) return undefined;
  const { parse } = await import("unbash");
  const { commands: statements } = parse(script);
  const steps = statements.flatMap(({ command }) => (command.type === "AndOr" ? command.commands : [command]));
  const calls = steps.flatMap((step) => (step.type === "Pipeline" ? step.commands : [step]));
  if (!calls.some((call) => call.type === "Command" && isPatchCall(call))) return undefined;

  const [statement] = statements;
  const last = steps.at(-1);
  if (statements.length > 1 || statement?.background || last?.type !== "Command" || !isPatchCall(last)) return "mixed";
  if (statement?.command.type === "AndOr" && statement.command.operators.includes("||")) return "mixed";
  let folder = cwd;
  for (const step of steps.slice(0, -1)) {
    const isCd = step.type === "Command" && literal(step.name) === "cd" && step.args.length === 1;
    const target = isCd ? literal(step.args[0]) : undefined;
    if (target === undefined) return "mixed";
    folder = resolve(folder, target);
  }
  const patch = patchOf(last);
  return patch === undefined ? "mixed" : { patch, cwd: folder };
}
