import { plural } from "../../text/format.ts";
import { notice } from "../view/messages.ts";
import { gap, hang, prose, stack } from "../view/rows.ts";
import type { CommandContext } from "./context.ts";

/** `/mcp`. */
export async function showMcpServers(context: CommandContext): Promise<void> {
  const { style, print } = context.ui;
  const stop = new AbortController();
  const status = context.conversation.current.session.mcpStatus({ signal: stop.signal });
  const servers = await context.wait("Starting the MCP servers", status, () => stop.abort());
  if (servers.length === 0)
    print(notice(style, "There are no MCP servers. Add an [mcp_servers.NAME] table to config.toml."));
  for (const { id, state, error, tools } of servers) {
    const mark = state === "ready" ? style.green("• ") : state === "disabled" ? style.dim("○ ") : style.red("✗ ");
    const title = prose(`${id}: ${state === "ready" ? plural(tools.length, "tool") : state}`, style.bold);
    const details =
      error ?? tools.map(({ name, needsApproval }) => (needsApproval ? `${name} (asks)` : name)).join(", ");
    print(stack(gap, hang(mark, stack(title, details !== "" && prose(details, style.dim)))));
  }
}
