import type { ModelPreset, RolloutSummary } from "@windlass/protocol";
import type { Finding, McpServerReport } from "@windlass/sdk";
import type { Style } from "../text/color.ts";
import { formatAge, formatPath, plural } from "../text/format.ts";
import { safeLine, safeLines, shortLine } from "../text/safe-text.ts";
import { table } from "../text/table.ts";

const TITLE_LENGTH = 60;

/** The models that a picker would offer. */
export function describePresets(presets: readonly ModelPreset[], style: Style): string {
  const rows = presets
    .filter((preset) => preset.show_in_picker || preset.is_default)
    .map(({ model, is_default, description, supported_reasoning_efforts, default_reasoning_effort }) => {
      const efforts = supported_reasoning_efforts.map(({ effort }) =>
        safeLine(effort === default_reasoning_effort ? `${effort}*` : effort),
      );
      return [style.cyan(safeLine(model)) + (is_default ? "*" : ""), efforts.join(" ") || "-", safeLine(description)];
    });
  if (rows.length === 0) return "The provider lists no models. Name one with --model.\n";
  const header = ["Model", "Efforts", "Description"].map(style.bold);
  return `${table([header, ...rows])}\n${style.dim("* is the default. `windlass models explain SLUG` says more.")}\n`;
}

/** Past conversations, with their folders if they may differ. */
export function describeConversations(list: readonly RolloutSummary[], style: Style, allFolders: boolean): string {
  if (list.length === 0)
    return allFolders ? "No conversations yet.\n" : "No conversations in this folder. Try --all.\n";
  return table(
    list.map(({ id, updatedAt, cwd = "", title }) => [
      style.cyan(safeLine(id)),
      style.dim(formatAge(Date.now() - Date.parse(updatedAt))),
      ...(allFolders ? [safeLine(formatPath(cwd))] : []),
      shortLine(title, TITLE_LENGTH),
    ]),
  );
}

/** Each MCP server with its tools. */
export function describeMcpServers(servers: readonly McpServerReport[], style: Style): string {
  if (servers.length === 0) return "No MCP servers. Add an [mcp_servers.NAME] table to config.toml.\n";
  const paints = { ready: style.green, failed: style.red, disabled: style.dim };
  const sections = servers.map(({ name, transport, state, error, tools }) => {
    const count = state === "ready" ? `, ${plural(tools.length, "tool")}` : "";
    const rows = tools.map((tool) => [style.cyan(safeLine(tool.name)), shortLine(tool.description, TITLE_LENGTH)]);
    const details = error ? safeLines(error).map((line) => [line]) : rows;
    return `${style.bold(safeLine(name))} (${transport}): ${paints[state](state)}${count}\n${table(details, "  ")}`;
  });
  return sections.join("\n");
}

/** The outcome of each check, and how to fix it. */
export function describeFindings(findings: readonly Finding[], style: Style): string {
  const marks = { ok: style.green("✓"), warning: style.yellow("!"), failed: style.red("✗"), skipped: style.dim("-") };
  return table(
    findings.flatMap(({ check, status, message, fix }) =>
      [...safeLines(message), ...(fix ? safeLines(`Fix: ${fix}`).map(style.cyan) : [])].map((line, at) => [
        at === 0 ? `${marks[status]} ${style.bold(check)}` : "",
        line,
      ]),
    ),
  );
}
