import type { Usage } from "../conversation/usage.ts";

/** Whether the model may ask for more than the sandbox allows. */
export type ApprovalPolicy = "on-request" | "never";

/** Something that needs the user's consent. `reason` is often the model's own text. */
export type ApprovalRequest = { readonly reason?: string } & (
  | {
      readonly kind: "command";
      readonly command: string;
      readonly cwd: string;
      readonly shell?: string;
      /** A rule asks, and the command gets no more access than the session gives. */
      readonly ruleOnly?: boolean;
    }
  | { readonly kind: "patch"; readonly paths: readonly string[]; readonly diff: string }
  /** To read a folder or file outside the workspace, for the rest of the session and within the sandbox. */
  | { readonly kind: "read"; readonly path: string }
  /** To reach a host, such as `example.com:443`, for the rest of the session and from within the sandbox. */
  | { readonly kind: "host"; readonly host: string }
  | { readonly kind: "tool"; readonly name: string; readonly input: unknown }
);

/** `session` also allows the exact same request until the session closes. */
export type ApprovalDecision = "once" | "session" | "deny";

/** A decision, with a reason that the model is told. `defer` suspends the turn until `continue` brings an answer. */
export interface ApprovalVerdict {
  readonly decision: ApprovalDecision | "defer";
  readonly reason?: string;
  /** Set when a model decided. Its usage is in the turn's total already. */
  readonly review?: {
    readonly model: string;
    readonly rationale: string;
    readonly risk?: string;
    readonly usage: Usage;
  };
}

/** Any form of an answer. `true` means `once`, and `false` means `deny`. */
export type ApprovalAnswer = ApprovalVerdict | ApprovalVerdict["decision"] | boolean;

/** A request that has no answer yet. */
export interface PendingApproval {
  readonly id: string;
  readonly callId: string;
  readonly request: ApprovalRequest;
}

/** Asks the user. It is called for one request at a time. */
export type Approve = (
  request: ApprovalRequest,
  context: { readonly id: string; readonly callId: string; readonly signal: AbortSignal },
) => ApprovalAnswer | Promise<ApprovalAnswer>;

/** The answer that a tool gets. `reason` is written for the model. With `deferred`, the real answer comes later. */
export type ApprovalOutcome =
  { readonly approved: true } | { readonly approved: false; readonly reason: string; readonly deferred?: true };
