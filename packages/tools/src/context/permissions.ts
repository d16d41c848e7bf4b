import type { ToolkitTurn } from "@windlass/protocol";
import type { Policy } from "@windlass/sandbox";
import { describeSandbox } from "../commands/index.ts";

const CATALOG_KEYS = {
  "read-only": "read_only",
  "workspace-write": "workspace_write",
  "danger-full-access": "danger_full_access",
} as const;

const NO_APPROVALS = "Approvals are off: if you are blocked, say so.";

function commandSentences(policy: Policy, { model, approvalPolicy }: ToolkitTurn): string[] {
  const { permissions, approvals } = model.model_messages ?? {};
  const fill = (text: string | null | undefined): string | undefined =>
    text?.replace(/\{\{ ?network_access ?\}\}/g, policy.networkAccess ? "enabled" : "restricted");
  const catalog = fill(permissions?.[CATALOG_KEYS[policy.mode]]);
  const roots = policy.writableRoots.length > 0 ? `Writable folders: ${policy.writableRoots.join(", ")}.` : "";
  const sandbox = catalog === undefined ? [describeSandbox(policy)] : [catalog, roots];
  const asks = approvalPolicy === "on-request";
  const ours = asks
    ? 'If the sandbox blocks a needed command, ask the user: rerun it with sandbox_permissions "require_escalated" and a justification.'
    : NO_APPROVALS;
  const approval = fill(asks ? approvals?.on_request : approvals?.never);
  return [...sandbox, approval ?? (policy.mode === "danger-full-access" ? "" : ours)];
}

function patchSentences(policy: Policy, { approvalPolicy }: ToolkitTurn): string[] {
  if (policy.mode === "danger-full-access") return ["Patches can change any file."];
  return [
    policy.mode === "read-only"
      ? "Files are read-only."
      : `Patches can write only in ${policy.writableRoots.join(", ")}, never in .git.`,
    approvalPolicy === "never" ? NO_APPROVALS : "A patch that needs more is put to the user for approval.",
  ];
}

/** What the model may do. The catalog's texts are about commands, so a model with no shell does not get them. */
export function permissionsText(policy: Policy, turn: ToolkitTurn): string {
  if (!turn.model.supports_tools) return "";
  const sentences = (turn.model.shell_type === "disabled" ? patchSentences : commandSentences)(policy, turn);
  const text = sentences.filter((sentence) => sentence !== "").join("\n");
  return text && `<permissions>\n${text}\n</permissions>`;
}
