import type { Decision } from "@windlass/protocol";
import type { ModelReport } from "@windlass/sdk";
import type { Style } from "../text/color.ts";
import { formatCount } from "../text/format.ts";
import { describeProvider } from "../text/notices.ts";
import { safeLine, shortLine } from "../text/safe-text.ts";
import { table } from "../text/table.ts";

const VALUE_LENGTH = 48;

function describeValue(value: unknown): string {
  return shortLine(typeof value === "string" ? value : JSON.stringify(value), VALUE_LENGTH);
}

function describeMatch({ match, server }: ModelReport["model"]): string {
  const how = {
    exact: `The catalog has an entry named ${match.entry}.`,
    prefix: `The longest catalog entry that starts the slug is ${match.entry}.`,
    namespace: `Without its namespace, the slug matches the catalog entry ${match.entry}.`,
    fallback: "No catalog entry matches, so the fallback's values apply.",
  };
  return how[match.kind] + (server ? ` The server (${server}) described the model too.` : "");
}

function decisionRows(decisions: readonly Decision[], style: Style): string[][] {
  return decisions.map(({ subject, sent, value, reason }) => [
    sent ? style.green("sent") : style.dim("not sent"),
    style.cyan(safeLine(subject)),
    sent && value !== undefined
      ? `${describeValue(value)} ${style.dim(`(${safeLine(reason)})`)}`
      : style.dim(safeLine(reason)),
  ]);
}

/** How a slug resolves, and what follows for the window, the request and the tools. */
export function describeModel(
  { slug, provider, model, request, tools, requestBytes }: ModelReport,
  style: Style,
): string {
  const sections = {
    Match: [[safeLine(describeMatch(model))]],
    Window: model.window.steps.map((step) => [safeLine(step)]),
    [`Request (${formatCount(requestBytes)} bytes without the prompt)`]: decisionRows(request, style),
    Tools: decisionRows(tools, style),
    "Values, and where each comes from": model.values.map(({ field, value, source }) => [
      style.cyan(field),
      source === "server" || source === "settings" ? style.yellow(source) : style.dim(source),
      describeValue(value),
    ]),
  };
  return [
    `${style.bold(safeLine(slug))} on ${safeLine(describeProvider(provider.id, provider.baseUrl))}\n`,
    ...Object.entries(sections).map(([heading, rows]) => `${style.bold(heading)}\n${table(rows, "  ")}`),
  ].join("\n");
}
