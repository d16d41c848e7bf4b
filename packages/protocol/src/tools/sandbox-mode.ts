/** Every sandbox mode, from the fewest rights to the most. */
export const SANDBOX_MODES = ["read-only", "workspace-write", "danger-full-access"] as const;

/** How much the model may do without asking. */
export type SandboxMode = (typeof SANDBOX_MODES)[number];
