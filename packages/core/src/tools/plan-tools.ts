import {
  type Decision,
  type ModelInfo,
  PORTABLE_CAPABILITIES,
  type ProviderCapabilities,
  qualifiedName,
  type Tool,
  type ToolMode,
  type ToolSpec,
  WindlassError,
} from "@windlass/protocol";
import { freeformObstacle } from "@windlass/protocol/internal";
import { type HostedToolContext, hostedModelToolSpecs, webSearchObstacle } from "./hosted-tools.ts";
import { toolSearchSpec } from "./tool-search.ts";

/** What decides how tools are offered. */
export interface ToolPlanContext extends HostedToolContext {
  /** Replaces the model's `tool_mode`. */
  readonly toolMode?: ToolMode;
  /** Makes the tools that run scripts. Without it, every tool is offered directly. */
  readonly scriptTools?: (nested: { listed: readonly Tool[]; deferred: readonly Tool[] }) => readonly Tool[];
}

/** How each tool reaches the model, and why. */
export interface ToolPlan {
  /** The request's `tools`. */
  readonly specs: readonly ToolSpec[];
  /** Everything that a call can name, by qualified name. */
  readonly callable: ReadonlyMap<string, Tool>;
  /** What `tool_search` can find. */
  readonly searchable: readonly Tool[];
  readonly decisions: readonly Decision[];
}

function modelObstacle({ requires }: Tool, model: ModelInfo): string | undefined {
  if (!model.supports_tools) return "the model lacks supports_tools";
  if (requires === "shell" && model.shell_type === "disabled") return "the model's shell_type is disabled";
  if (requires === "image" && !model.input_modalities.includes("image"))
    return "the model's input_modalities lack image";
  return undefined;
}

/** Why scripts are not offered, whatever is there to run them; undefined when they are. */
export function codeModeObstacle(context: Omit<ToolPlanContext, "scriptTools">): string | undefined {
  const { model, toolMode, capabilities = PORTABLE_CAPABILITIES, tools = [] } = context;
  if (toolMode === "direct") return "the settings ask for direct tools";
  if ((toolMode ?? model.tool_mode ?? "direct") === "direct") return "the model's tool_mode is direct";
  if (tools.every((tool) => tool.direct || modelObstacle(tool, model))) return "there is no tool for a script to call";
  return capabilities.freeform_tools ? undefined : "the provider has no freeform_tools";
}

function offered({ spec }: Tool, model: ModelInfo, capabilities: ProviderCapabilities, why: string): Decision {
  const lowered = spec.kind === "freeform" ? freeformObstacle(model, capabilities) : undefined;
  const reason = lowered ? `${why}; it is a function because ${lowered}` : why;
  return { subject: qualifiedName(spec), sent: true, value: lowered ? "function" : spec.kind, reason };
}

function byName(tools: readonly Tool[]): Map<string, Tool> {
  const named = new Map<string, Tool>();
  for (const tool of tools) {
    const name = qualifiedName(tool.spec);
    if (named.has(name)) {
      throw new WindlassError("invalid_argument", `Two tools are named ${name}.`, { hint: "Rename one of them." });
    }
    named.set(name, tool);
  }
  return named;
}

/** Decides which tools a request offers, and in which form. */
export function planTools(context: ToolPlanContext): ToolPlan {
  const { model, capabilities = PORTABLE_CAPABILITIES, tools: all = [], scriptTools } = context;
  const tools = all.filter((tool) => !tool.unlisted);
  const usable = tools.filter((tool) => !modelObstacle(tool, model));

  const noScripts = codeModeObstacle(context) ?? (scriptTools ? undefined : "the session has no code mode");
  const scriptsOnly = !noScripts && (context.toolMode ?? model.tool_mode) === "code_mode_only";
  const hidden = new Set(model.supports_search_tool ? usable.filter((tool) => tool.deferred) : []);
  const listed = usable.filter((tool) => !hidden.has(tool));
  const runners = noScripts
    ? []
    : (scriptTools?.({ listed: listed.filter((tool) => !tool.direct), deferred: [...hidden] }) ?? []);

  let noSearch: string | undefined;
  if (!model.supports_search_tool) noSearch = "the model lacks supports_search_tool";
  else if (hidden.size === 0) noSearch = "no tool is deferred";
  else if (scriptsOnly) noSearch = "scripts find deferred tools in ALL_TOOLS";
  else if (!capabilities.tool_search) noSearch = "the provider has no tool_search";
  const searchable = noSearch ? [] : [...hidden];
  const direct = scriptsOnly ? listed.filter((tool) => tool.direct) : noSearch ? usable : listed;

  const decisions = tools.map((tool): Decision => {
    const subject = qualifiedName(tool.spec);
    const obstacle = modelObstacle(tool, model);
    if (obstacle) return { subject, sent: false, reason: obstacle };
    if (scriptsOnly && !tool.direct)
      return { subject, sent: false, reason: "scripts call it, because tool_mode is code_mode_only" };
    if (!noSearch && hidden.has(tool)) return { subject, sent: false, reason: "it is deferred; tool_search finds it" };
    const allowed = { shell: "the model's shell_type allows commands", image: "the model reads images" };
    return offered(tool, model, capabilities, tool.requires ? allowed[tool.requires] : "nothing rules it out");
  });
  if (noScripts) decisions.push({ subject: "exec", sent: false, reason: noScripts });
  for (const runner of runners) decisions.push(offered(runner, model, capabilities, "tool_mode asks for scripts"));
  decisions.push({ subject: "tool_search", sent: !noSearch, reason: noSearch ?? `${hidden.size} tools are deferred` });
  const noWeb = webSearchObstacle(context);
  decisions.push({
    subject: "web_search",
    sent: !noWeb,
    reason: noWeb ?? "the model, the provider and the settings allow it",
  });

  return {
    specs: [
      ...[...runners, ...direct].map((tool) => tool.spec),
      ...(noSearch ? [] : [toolSearchSpec(searchable)]),
      ...hostedModelToolSpecs(context),
    ],
    callable: byName([...runners, ...all.filter((tool) => !modelObstacle(tool, model))]),
    searchable,
    decisions,
  };
}
