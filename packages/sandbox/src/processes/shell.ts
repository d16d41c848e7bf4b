import { basename, resolve } from "node:path";
import type { Environment } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { findProgram, isTrustedProgram } from "../sandbox/programs.ts";

/** The user's shell if it is bash or zsh, whose syntax models write. Otherwise bash, or failing that sh. */
export function defaultShell(env: Environment, policy: Policy): string {
  const { SHELL = "" } = env;
  if (["bash", "zsh"].includes(basename(SHELL)) && isTrustedProgram(SHELL, policy)) return SHELL;
  return findProgram("bash", env, policy) ?? "/bin/sh";
}

/** The shell that a call names, by name or path. Undefined if it is missing or lies where commands can write. */
export function namedShell(name: string, env: Environment, policy: Policy): string | undefined {
  if (!name.includes("/")) return findProgram(name, env, policy);
  const path = resolve(policy.cwd, name);
  return isTrustedProgram(path, policy) ? path : undefined;
}
