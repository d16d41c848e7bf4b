import type { Environment, ToolContext, ToolOutput } from "@windlass/protocol";
import type { EnvironmentPolicy, Policy } from "@windlass/sandbox";

/** What the command tools of one session need. */
export interface CommandsOptions {
  /** Asked before each command, so a change of mode applies to the next one. */
  readonly policy: () => Policy;
  readonly env: Environment;
  readonly environmentPolicy?: EnvironmentPolicy;
  /** Makes shells login shells, unless a call says `login: false`. */
  readonly allowLoginShell?: boolean;
  /** Gets the patch of an `apply_patch` heredoc, and the folder that its paths start from. */
  readonly applyPatch: (patch: string, cwd: string, context: ToolContext) => Promise<ToolOutput>;
}
