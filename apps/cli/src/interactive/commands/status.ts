import type { RateLimit } from "@windlass/protocol";
import { formatCost, formatCount, formatDuration, formatPath } from "../../text/format.ts";
import { describeProvider } from "../../text/notices.ts";
import { gap, hang, stack, table } from "../view/rows.ts";
import { percentLeft } from "../view/status-lines.ts";
import type { CommandContext } from "./context.ts";

const join = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(", ");

function describeLimit({ name, usedPercent, remaining, resetsAt }: RateLimit): string {
  return join(
    name,
    usedPercent !== undefined && `${usedPercent}% used`,
    remaining !== undefined && `${formatCount(remaining)} left`,
    resetsAt !== undefined && resetsAt > Date.now() && `resets in ${formatDuration(resetsAt - Date.now())}`,
  );
}

/** `/status`. */
export function showStatus({ ui, conversation }: CommandContext): void {
  const { session, reducer } = conversation.current;
  const { info, usage } = session;
  const context = session.tokenStatus();
  const percent = percentLeft(context);
  const window = context.usableWindow === null ? "" : ` of ${formatCount(context.usableWindow)}`;
  const entries: [string, string][] = [
    ["Model", join(info.model, info.effort && `${info.effort} effort`)],
    ["Provider", describeProvider(info.provider, info.baseUrl)],
    ["Folder", formatPath(info.cwd)],
    ["Sandbox", join(info.sandbox, `network ${info.networkAccess ? "on" : "off"}`)],
    ["Also writable", info.sandbox === "workspace-write" ? join(...info.writableRoots.map(formatPath)) : ""],
    ["Allowed hosts", info.networkAccess ? "" : join(...info.allowedHosts)],
    ["Approvals", info.approvalPolicy],
    [
      "Context",
      join(`${formatCount(context.activeTokens)}${window} tokens`, percent !== undefined && `${percent}% left`),
    ],
    ["Input", `${formatCount(usage.inputTokens)} tokens, ${formatCount(usage.cachedInputTokens)} cached`],
    ["Output", `${formatCount(usage.outputTokens)} tokens, ${formatCount(usage.reasoningTokens)} of reasoning`],
    ["Cost", formatCost(usage) ?? ""],
    ["Rate limits", reducer.rateLimits.map(describeLimit).join("\n")],
    ["Conversation", info.stored ? session.id : "not stored"],
  ];
  const known = entries.filter(([, value]) => value);
  ui.print(stack(gap, hang("  ", table(known, ui.style.dim))));
}
