import { type HistoryItem, historyItemSchema, WindlassError } from "@windlass/protocol";
import { didYouMean, isObject } from "@windlass/protocol/internal";
import { pairCalls } from "../history/pair-calls.ts";
import type { SessionSettings } from "./types.ts";

const MIDDLEWARE_MEMBERS = ["turn", "steer", "model", "tool", "approval"];

/** The error for a mistake in a call to the session. */
export function invalid(message: string, hint?: string): WindlassError {
  return new WindlassError("invalid_argument", message, { hint });
}

/** A copy of the history that a host gave, in which every call has a result. */
export function checkedHistory(history: readonly HistoryItem[]): HistoryItem[] {
  if (!Array.isArray(history)) throw invalid("`history` must be a list of history items.");
  const at = history.findIndex((item) => !historyItemSchema.safeParse(item).success);
  if (at === -1) return pairCalls(structuredClone(history));
  throw invalid(
    `Item ${at} of \`history\` is not a history item.`,
    'Items have the form that `session.history` gives, such as { type: "message", role: "user", content: [{ type: "text", text }] }.',
  );
}

/** Refuses settings that plain JavaScript can get wrong. */
export function checked<Settings extends SessionSettings>(settings: Settings): Settings {
  if (typeof settings.client?.stream !== "function" || typeof settings.model?.slug !== "string") {
    throw invalid(
      "A session needs a ModelClient as `client` and a ModelInfo as `model`.",
      "Get one with `await createModelsManager().getModelInfo(slug)`.",
    );
  }
  const { tools = [], middleware = [] } = settings;
  if (!Array.isArray(tools) || !tools.every((tool) => tool?.spec && typeof tool.run === "function")) {
    throw invalid("`tools` must be a list of what defineTool returns.");
  }
  // A guard under a misspelt name would silently let everything through.
  for (const one of Array.isArray(middleware) ? middleware : [undefined]) {
    const members = isObject(one) ? MIDDLEWARE_MEMBERS.flatMap((name) => one[name] ?? []) : [];
    const misspelt = Object.keys(one ?? {})
      .filter((name) => !MIDDLEWARE_MEMBERS.includes(name) && typeof one[name] === "function")
      .map((name) => didYouMean(name, MIDDLEWARE_MEMBERS))
      .find(Boolean);
    if (members.length === 0 || members.some((member) => typeof member !== "function") || misspelt) {
      throw invalid(
        "`middleware` must be a list of objects with the functions turn, steer, model, tool or approval.",
        misspelt,
      );
    }
  }
  return settings;
}
