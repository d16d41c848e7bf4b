import type { SandboxMode, ToolkitTurn, WorkspaceFacts } from "@windlass/protocol";

type Rights = WorkspaceFacts & { readonly mode: SandboxMode };

const CATALOG_KEYS = {
  "read-only": "read_only",
  "workspace-write": "workspace_write",
  "danger-full-access": "danger_full_access",
} as const;

const NO_APPROVALS = "Approvals are off: if you are blocked, say so.";

function commandSentences(rights: Rights, { model, approvalPolicy }: ToolkitTurn): string[] {
  const { permissions, approvals } = model.model_messages ?? {};
  const fill = (text: string | null | undefined): string | undefined =>
    text?.replace(/\{\{ ?network_access ?\}\}/g, rights.networkAccess ? "enabled" : "restricted");
  const catalog = fill(permissions?.[CATALOG_KEYS[rights.mode]]);
  const roots = rights.writableRoots.length > 0 ? `Writable folders: ${rights.writableRoots.join(", ")}.` : "";
  const sandbox = catalog === undefined ? [rights.sandboxDescription] : [catalog, roots];
  // A model that needs guidance is not shown the parameters that ask for more.
  const asks = approvalPolicy === "on-request" && !model.needs_guidance;
  const ours = asks
    ? 'If a command needs a hidden folder or a host, ask with request_access. If the sandbox still blocks it, rerun it with sandbox_permissions "require_escalated" and a justification.'
    : NO_APPROVALS;
  const approval = fill(asks ? approvals?.on_request : approvals?.never);
  return [...sandbox, approval ?? (rights.mode === "danger-full-access" ? "" : ours)];
}

function patchSentences(rights: Rights, { approvalPolicy }: ToolkitTurn): string[] {
  if (rights.mode === "danger-full-access") return ["Patches can change any file."];
  return [
    rights.mode === "read-only"
      ? "Files are read-only."
      : `Patches can write only in ${rights.writableRoots.join(", ")}, never in .git.`,
    approvalPolicy === "never" ? NO_APPROVALS : "A patch that needs more is put to the user for approval.",
  ];
}

/** What the model may do. The catalog's texts are about commands, so a model with no shell does not get them. */
export function permissionsText(rights: Rights, turn: ToolkitTurn): string {
  if (!turn.model.supports_tools) return "";
  const sentences = (turn.model.shell_type === "disabled" ? patchSentences : commandSentences)(rights, turn);
  const text = sentences.filter((sentence) => sentence !== "").join("\n");
  return text && `<permissions>\n${text}\n</permissions>`;
}
