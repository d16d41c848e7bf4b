/** What a child session is for. It is stored with the child's conversation. */
export interface AgentIdentity {
  /** A model starts a `subagent`, and calls a `tool` that a host has defined. */
  readonly kind: "subagent" | "tool" | "approval_review" | "code_review";
  readonly name: string;
  /** The role, the model and the effort that the call which started it asked for. */
  readonly role?: string;
  readonly model?: string;
  readonly effort?: string;
  /** The parent's turn that started a subagent. A rewind of that turn takes the subagent with it. */
  readonly turnId?: string;
}

/** The turn, and the call in it, that a child session works for. */
export interface ParentLink {
  readonly sessionId: string;
  readonly turnId: string;
  readonly callId?: string;
  readonly agent: AgentIdentity;
}
