import { diagnose, explainModel, listConversations, listMcpServers, listModels, loadSettings } from "@windlass/sdk";
import type { CommandName } from "../args/commands.ts";
import type { Invocation } from "../args/parse.ts";
import { flagOptions, loadSessionOptions, settingsOptions } from "../args/session-options.ts";
import type { Io } from "../io/io.ts";
import type { Style } from "../text/color.ts";
import { describeWarning } from "../text/notices.ts";
import { safeJson } from "../text/safe-text.ts";
import { describeModel } from "./explain.ts";
import { describeConversations, describeFindings, describeMcpServers, describePresets } from "./lists.ts";

const DEFAULT_LIMIT = 20;

/** The commands that look at something and print it, as text or as JSON. */
export async function inspect(
  command: Exclude<
    CommandName,
    "" | "resume" | "acp" | "demo" | "undo" | "review" | `exec${string}` | `mcp log${string}`
  >,
  invocation: Invocation,
  { stdout, stderr }: Io,
): Promise<number> {
  const { flags, name: slug = "" } = invocation;
  const warn = (message: string): void => stderr.write(describeWarning(message, stderr.style));
  const show = <Data>(data: Data, describe: (data: Data, style: Style) => string): void =>
    stdout.write(flags.json ? `${safeJson(data, 2)}\n` : describe(data, stdout.style));

  switch (command) {
    case "doctor": {
      const findings = await diagnose({ ...flagOptions(invocation), load: settingsOptions(flags) });
      show(findings, describeFindings);
      return findings.some(({ status }) => status === "failed") ? 1 : 0;
    }
    case "conversations": {
      const settings = await loadSettings({ ignoreUserConfig: true });
      const cwd = flags.all ? undefined : flagOptions(invocation).cwd;
      const conversations = await listConversations({ settings, cwd, limit: flags.limit ?? DEFAULT_LIMIT });
      show(conversations, (data, style) => describeConversations(data, style, cwd === undefined));
      return 0;
    }
    case "models": {
      const options = await loadSessionOptions(invocation);
      options.settings.warnings.forEach(warn);
      show(await listModels({ ...options, onWarning: warn }), describePresets);
      return 0;
    }
    case "models explain": {
      const report = await explainModel(slug, await loadSessionOptions(invocation));
      report.warnings.forEach(warn);
      show(report, describeModel);
      return 0;
    }
    case "mcp list": {
      const options = await loadSessionOptions(invocation);
      options.settings.warnings.forEach(warn);
      const servers = await listMcpServers(options);
      show(servers, describeMcpServers);
      return servers.some(({ state }) => state === "failed") ? 1 : 0;
    }
  }
}
