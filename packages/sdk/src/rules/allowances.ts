import { basename } from "node:path";
import type { ApprovalRequest, Environment } from "@windlass/protocol";
import { plainCommands } from "@windlass/tools/shell";
import { mayRunHooks } from "./git-hooks.ts";
import { findRestriction } from "./restrictions.ts";
import type { CommandRule } from "./types.ts";

type Words = readonly string[];

/**
 * The only prefixes that are offered. A list of dangerous ones could never be complete: build tools and package
 * managers run the project's code, and even `git fetch` runs a program that an option names.
 */
const OFFERED: readonly Words[] = Object.entries({
  git: "add branch checkout cherry-pick commit merge reset restore revert rm stash switch tag",
  "gh issue": "list status view",
  "gh pr": "checks diff list status view",
  "gh run": "list view watch",
  docker: "images logs ps",
}).flatMap(([start, ends]) => ends.split(" ").map((end) => [...start.split(" "), end]));

/** Git's options that read or write a file of the caller's choice, which could be one that the sandbox hides. */
const FILE_OPTION = /^(-[a-zA-Z]*[FtO]|--(fil|te|pathspec|output))/;

/** What decides whether a command may leave the sandbox unasked. */
export interface Allowances {
  readonly rules: readonly CommandRule[];
  /** The prefixes that the user has allowed for the project. */
  readonly prefixes: readonly Words[];
  /**
   * The folders in which those prefixes are allowed. Any other could be a repository, with hooks, that a command has
   * made.
   */
  readonly folders: readonly string[];
  /** Whether a sandboxed command could have put a program of its own on `PATH`, under an allowed name. */
  readonly isPathWritable: boolean;
  /** The environment in which Git is asked about its hooks. */
  readonly env: Environment;
}

const startsWith = (words: Words, prefix: Words): boolean => prefix.every((word, at) => words[at] === word);

/**
 * The prefixes that would have to be allowed as well for a request to need no question: none, if it is allowed
 * already. It is undefined when no prefix that may be offered would do.
 */
export function missingPrefixes(
  request: ApprovalRequest,
  { rules, prefixes, folders, isPathWritable, env }: Allowances,
): Words[] | undefined {
  if (request.kind !== "command" || !/^(ba|z|da)?sh$/.test(basename(request.shell ?? "sh"))) return undefined;
  const commands = plainCommands(request.command);
  if (!commands?.length || findRestriction(request.command, rules)) return undefined;
  const missing = new Set<Words>();
  for (const words of commands) {
    if (isPathWritable && !words[0]?.includes("/")) return undefined;
    if (rules.some(({ prefix, decision }) => decision === "allow" && startsWith(words, prefix))) continue;
    const namesFile = words[0] === "git" && words.some((word) => FILE_OPTION.test(word));
    const prefix = OFFERED.find((offered) => startsWith(words, offered));
    if (!prefix || namesFile || !folders.includes(request.cwd)) return undefined;
    if (words[0] === "git" && mayRunHooks(request.cwd, env)) return undefined;
    if (!prefixes.some((allowed) => allowed.length === prefix.length && startsWith(allowed, prefix)))
      missing.add(prefix);
  }
  return [...missing];
}
