import type { ApprovalRequest, ApprovalVerdict } from "@windlass/protocol";

/** What was asked for, and how the user can allow it before the next run. */
const ADVICE: Record<ApprovalRequest["kind"], string> = {
  command: "a command outside the sandbox. The user can widen the sandbox, or allow the command under [[rules]]",
  patch: "this change. The user can make a folder writable with --sandbox workspace-write and --add-dir",
  read: "reading this path. The user can list it in sandbox_read.allow",
  host: "reaching this host. The user can list it in sandbox_network.allow",
  tool: 'this call. For an MCP tool, the user can set its approval_mode to "approve"',
};

/** Answers each request for approval in `exec`. Both the model and the user see the reason. */
export function denyUnattended(request: ApprovalRequest): ApprovalVerdict {
  const byRule = request.kind === "command" && request.ruleOnly;
  const advice = byRule ? "a command that one of the user's rules asks about" : ADVICE[request.kind];
  return { decision: "deny", reason: `This run is unattended, so no one can approve ${advice}.` };
}
