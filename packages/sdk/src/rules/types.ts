import type { ApprovalRequest } from "@windlass/protocol";

/** What becomes of the commands that start with some words. Where several rules match, the strictest counts. */
export interface CommandRule {
  /** The program and its first arguments, such as `["git", "commit"]`. */
  readonly prefix: readonly string[];
  /** `allow` lets it leave the sandbox without a question. `prompt` and `forbid` also hold inside the sandbox. */
  readonly decision: "allow" | "prompt" | "forbid";
  /** Why the rule exists. The user or the model is told. */
  readonly justification?: string;
}

/** The prefixes that the user always allows in a session's project. They are kept in the Windlass home. */
export interface ProjectRules {
  list(): (readonly string[])[];
  /**
   * The prefixes to offer for a request: once they are allowed, it needs no question. It is undefined when none can
   * be offered, such as for a program that runs arbitrary code.
   */
  missing(request: ApprovalRequest): Promise<(readonly string[])[] | undefined>;
  /** Keeps a prefix that {@link ProjectRules.missing} gave. Any other has no effect. */
  allow(prefix: readonly string[]): void;
  forget(prefix: readonly string[]): void;
}
