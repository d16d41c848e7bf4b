import type { Usage } from "@windlass/protocol";
import type { WindlassSession } from "@windlass/sdk";
import type { Style } from "../text/color.ts";
import { formatCost, formatCount } from "../text/format.ts";
import { describeProvider } from "../text/notices.ts";
import { safeLine } from "../text/safe-text.ts";
import { table } from "../text/table.ts";
import { VERSION } from "../version.ts";

/** What a run is set up with. */
export function banner({ id, info }: WindlassSession, style: Style): string {
  const extras = [...info.writableRoots, ...(info.networkAccess ? ["network"] : [])];
  const widened = info.sandbox === "workspace-write" && extras.length > 0 ? ` + ${extras.join(", ")}` : "";
  const facts = {
    workdir: info.cwd,
    model: info.model,
    provider: describeProvider(info.provider, info.baseUrl),
    reasoning: info.effort && `${info.effort} effort, summaries ${info.reasoningSummary}`,
    sandbox: info.sandbox + widened,
    approval: info.approvalPolicy === "never" ? "never" : "on-request, with no person to ask",
    thread: info.stored ? id : `${id} (not stored)`,
  };
  const rows = Object.entries(facts).flatMap(([name, fact]) => (fact ? [[style.dim(name), safeLine(fact)]] : []));
  return `${style.bold("windlass")} ${VERSION}\n${table(rows, "  ")}`;
}

/** The tokens that are paid for in full, their parts, and their cost. */
export function tokenCount(usage: Usage): string {
  const { inputTokens, cachedInputTokens, outputTokens } = usage;
  const cost = formatCost(usage);
  const uncached = inputTokens - cachedInputTokens;
  const cached = cachedInputTokens > 0 ? `; ${formatCount(cachedInputTokens)} more were cached` : "";
  const parts = `${formatCount(uncached)} in, ${formatCount(outputTokens)} out${cached}`;
  return `tokens used: ${formatCount(uncached + outputTokens)} (${parts})${cost ? `, ${cost}` : ""}`;
}
