/** Every event that a hook can run on. */
export const HOOK_EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PermissionRequest",
  "PostToolUse",
  "Stop",
  "SubagentStart",
  "SubagentStop",
  "PreCompact",
  "PostCompact",
  "Interrupt",
  "SessionEnd",
] as const;

/** One of {@link HOOK_EVENTS}. */
export type HookEvent = (typeof HOOK_EVENTS)[number];

/** The events whose hooks guard something, which is refused when they fail. */
export const GUARDS: readonly string[] = ["PreToolUse", "PermissionRequest"];

/** One command of the user's, and when it runs. */
export interface Hook {
  readonly event: HookEvent;
  /** Without one, it runs on every such event. */
  readonly matcher?: RegExp;
  readonly command: string;
  readonly timeoutMs: number;
  /** Nothing waits for it, and its reply has no effect. */
  readonly async: boolean;
  /** The most tokens of its reply that the model gets. */
  readonly maxTokens: number;
}
