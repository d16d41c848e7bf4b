import { basename } from "node:path";
import { readScript, type SimpleCommand } from "@windlass/tools/shell";
import type { CommandRule } from "./types.ts";

type Words = SimpleCommand["words"];

/**
 * A rule that restricts a script. If `isCertain` is false, the script's text does not show whether it runs that
 * command.
 */
export interface Restriction {
  readonly rule: CommandRule;
  readonly isCertain: boolean;
}

/** Programs that run the rest of their arguments as a command. */
const WRAPPER = new RegExp(
  `^(${[
    "builtin|command|exec|noglob|nocorrect|time|env|sudo|doas|pkexec|runuser|busybox|xargs|parallel|find",
    "nice|ionice|chrt|taskset|nohup|setsid|stdbuf|unbuffer|g?timeout|caffeinate|chroot|unshare|nsenter|[sl]trace",
    "npx|pnpx|bunx|uvx|direnv|mise",
  ].join("|")})$`,
);
/** Shells read their input as a script when nothing else is given. */
const SHELL = /^(ba|z|da|a|k|mk|fi|c|tc)?sh$/;
/** Other programs that read an argument as a script. */
const SCRIPT_RUNNER = /^(eval|trap|alias|su|watch|script|flock|ssh)$/;
const MAX_DEPTH = 8;
/** How far after a program its prefix is looked for. Every word after a wrapper can start such a search. */
const MAX_WORDS = 500;
/** Stands for a command of which nothing is known. */
const UNKNOWN: Words = [undefined];

/** `/usr/bin/git` is `git`, and on macOS so is `Git`. */
const programOf = (word: string | undefined): string => basename(word ?? "").toLowerCase();

/** The words of each command that a script may run, and where in them the program stands. */
function* commandsOf(script: string | undefined, depth: number): Generator<readonly [Words, number]> {
  const parts = script !== undefined && depth < MAX_DEPTH ? readScript(script) : undefined;
  if (!parts) yield [UNKNOWN, 0];
  for (const { words: given, stdin } of parts?.commands ?? []) {
    if (given.length === 0) continue;
    const programs = given.map(programOf);
    const [first = ""] = programs;
    if (!WRAPPER.test(first) && !SHELL.test(first) && !SCRIPT_RUNNER.test(first)) {
      yield [given, 0];
      continue;
    }
    // Each wrapper has options of its own, so the command may start at any word. `xargs` adds words from its input.
    const words = programs.includes("xargs") ? [...given, undefined] : given;
    const from = first === "find" ? given.findIndex((word) => /^-(exec|ok)/.test(word ?? "")) : 0;
    yield [words, 0];
    if (from < 0) continue;
    for (let at = from + 1; at < given.length; at++) yield [words, at];
    for (const inner of innerScripts(given, programs, stdin)) yield* commandsOf(inner, depth + 1);
  }
}

/** The scripts that a wrapper hands to a shell. An undefined one cannot be known. */
function innerScripts(words: Words, programs: readonly string[], stdin: readonly string[]): Words {
  const splitsText = programs.includes("env") && words.some((word) => /^(-\w*S|--split)/.test(word ?? ""));
  const at = programs.findIndex(
    (name) => SHELL.test(name) || SCRIPT_RUNNER.test(name) || (splitsText && name === "env"),
  );
  if (at < 0) return [];
  const args = words.slice(at + 1);
  const operands = args.filter((word) => !word?.startsWith("-"));
  if (SHELL.test(programs[at] ?? "")) {
    if (args.some((word) => /^-[a-z]*c[a-z]*$/.test(word ?? ""))) return operands;
    const readsInput = operands.length === 0 || args.some((word) => /^(-[a-z]*s|-|\/dev\/stdin)$/.test(word ?? ""));
    return stdin.length > 0 || !readsInput ? stdin : UNKNOWN;
  }
  const texts = args.map((word) => word?.replace(/^(-\w*S|--[\w-]+=)/, ""));
  return texts.includes(undefined) ? UNKNOWN : [...texts, texts.join(" "), ...stdin];
}

/** Whether the command at `start` has the prefix. Options between its words do not hide it, as in `git -C x push`. */
function match(words: Words, start: number, [program, ...rest]: readonly string[]): "yes" | "maybe" | "no" {
  if (words[start] === undefined) return "maybe";
  if (programOf(words[start]) !== programOf(program)) return "no";
  let found = 0;
  let mayBeValue = false;
  let isUncertain = false;
  for (let at = start + 1; at < words.length && found < rest.length; at++) {
    if (at - start > MAX_WORDS) return "maybe";
    const word = words[at];
    if (word === rest[found]) found++;
    else if (word === undefined) isUncertain = true;
    // An option of the prefix can also follow the operands, as in `git push origin --force`.
    else if (!/^[-+]/.test(word) && !mayBeValue && !rest[found]?.startsWith("-")) break;
    mayBeValue = word?.startsWith("-") === true && !word.includes("=");
  }
  return found === rest.length ? "yes" : isUncertain ? "maybe" : "no";
}

/** The strictest `forbid` or `prompt` rule that any part of a script meets, or may meet. */
export function findRestriction(script: string, rules: readonly CommandRule[]): Restriction | undefined {
  const strict = rules.filter(({ decision }) => decision !== "allow");
  let found: Restriction | undefined;
  for (const [words, start] of strict.length > 0 ? commandsOf(script, 0) : []) {
    for (const rule of strict) {
      const outcome = match(words, start, rule.prefix);
      if (outcome === "yes" && rule.decision === "forbid") return { rule, isCertain: true };
      if (outcome !== "no" && !found?.isCertain) found = { rule, isCertain: outcome === "yes" };
    }
  }
  return found;
}
