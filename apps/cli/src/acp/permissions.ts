import type { PermissionOption, ToolCall, ToolKind } from "@agentclientprotocol/sdk";
import type { ApprovalRequest } from "@windlass/protocol";
import { describeRequest, spell } from "../display/approvals.ts";
import type { CallItem } from "../display/items.ts";
import { verbatim } from "./content.ts";
import { diffsOf } from "./tool-calls.ts";

/** Clients allow calls of the kind `read` without asking, and no request here is an ordinary read. */
const KINDS: Readonly<Record<ApprovalRequest["kind"], ToolKind>> = {
  command: "execute",
  patch: "edit",
  host: "fetch",
  read: "other",
  tool: "other",
};

/** The answers to offer. `prefixes` are those that the project could always allow. */
export function permissionOptions(
  { kind }: ApprovalRequest,
  prefixes: readonly (readonly string[])[],
): PermissionOption[] {
  const deny = { optionId: "deny", kind: "reject_once", name: "Deny" } as const;
  const session = { optionId: "session", kind: "allow_always", name: "Allow this for the session" } as const;
  if (kind === "read" || kind === "host") return [session, deny];
  const starts = prefixes.map((prefix) => prefix.join(" ")).join(" and ");
  const always = { optionId: "always", kind: "allow_always", name: `Always allow ${starts} in this project` } as const;
  return [{ optionId: "once", kind: "allow_once", name: "Allow once" }, session, ...(starts ? [always] : []), deny];
}

/** A call as the editor shows it while it asks: all of the request, with nothing cut or hidden. */
export function askingCall(request: ApprovalRequest, toolCallId: string, call?: CallItem): ToolCall {
  const { title, facts, subject } = describeRequest(request);
  const about = facts.map(([label, value = ""]) => `${label}: ${spell(value)}`).join("\n");
  const isPatch = request.kind === "patch";
  const shown = isPatch && call?.patch ? diffsOf(call) : verbatim(spell(subject), isPatch ? "diff" : "");
  return { toolCallId, title, kind: KINDS[request.kind], status: "pending", content: [...verbatim(about), ...shown] };
}
