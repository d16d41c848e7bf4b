import type { Session, SessionOptions } from "@windlass/core";
import type { ParentLink, RolloutHeader, SandboxMode, Toolkit } from "@windlass/protocol";

/** How a child session differs from its parent. */
export interface ChildRequest
  extends Pick<SessionOptions, "history" | "instructions" | "developerInstructions" | "approve" | "reasoningEffort"> {
  readonly parent: ParentLink;
  /** The id of a stored child to go on with. */
  readonly resume?: string;
  /** A slug. The default is the parent's model. */
  readonly model?: string;
  /** The widest sandbox that the child may have. It never gets a wider one than its parent. */
  readonly sandbox?: SandboxMode;
  /** Replaces the tools that the parent has besides those of the workspace. */
  readonly tools?: SessionOptions["tools"];
  /** Goes outside the parent's own. */
  readonly middleware: NonNullable<SessionOptions["middleware"]>;
  /** Makes one more toolkit for the child, given the way to open the child's own children. */
  readonly toolkit?: (host: ChildHost) => Toolkit;
}

/** Opens the children of one session. The SDK makes one for each session. */
export interface ChildHost {
  /** Whether children are kept in a store, so that `resume` finds them. */
  readonly stored: boolean;
  /** The caller closes the session. A child without `approve` must not be able to ask for anything. */
  open(request: ChildRequest): Promise<Session>;
  /** The headers of the session's stored children. */
  list(): Promise<readonly RolloutHeader[]>;
}
