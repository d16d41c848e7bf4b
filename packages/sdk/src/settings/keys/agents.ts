import { SANDBOX_MODES } from "@windlass/protocol";
import { flag, inert, key, milliseconds, oneOf, table, text, texts, whole, word } from "../shapes.ts";

/** Subagents and reviewers. */
export const AGENT_KEYS = {
  agents: table({
    enabled: key(flag, "Offers the tools that start [subagents](subagents.md).", "On for a model that a catalog knows"),
    version: key(oneOf("v1", "v2"), "Which set of tools is offered.", "The model's, else `v1`"),
    max_concurrent_threads_per_session: key(whole(1), "How many subagents run at once.", "6 for v1, 3 for v2"),
    max_threads: key(whole(1), "The same, under its older name."),
    max_depth: key(whole(1), "How deep subagents nest. With 1, they start none of their own.", "1"),
    default_subagent_model: key(
      word,
      "The model of a subagent, unless its role or the call names one.",
      "The parent's",
    ),
    default_subagent_reasoning_effort: key(word, "The effort of a subagent, chosen in the same way.", "The parent's"),
    job_max_runtime_seconds: inert,
  }),
  approvals_reviewer: key(
    oneOf("user", "auto_review", "guardian_subagent"),
    "Who answers requests for approval: `user`, or [`auto_review`](reviews.md), which is also called `guardian_subagent`.",
    "`user`",
  ),
  auto_review: table({
    model: key(word, "The model that answers requests for approval.", "The catalog's override, else the session's"),
    policy: key(text, "Your own rules, which are added to its instructions."),
    timeout_ms: key(milliseconds, "How long one review may take.", "90000"),
  }),
  review_model: key(word, "The model that reviews code.", "The session's"),
};

/** The keys of a role's file. */
export const ROLE_SHAPES = {
  name: word,
  description: word,
  developer_instructions: text,
  model: word,
  model_reasoning_effort: word,
  sandbox_mode: oneOf(...SANDBOX_MODES),
  nickname_candidates: texts,
};
