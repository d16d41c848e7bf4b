import {
  type ContextSection,
  type HistoryItem,
  type ModelRequest,
  modelInstructions,
  qualifiedName,
  type RolloutSetup,
  type Tool,
  type ToolkitTurn,
} from "@windlass/protocol";
import { codeModeObstacle, planTools, type ToolPlan } from "../tools/plan-tools.ts";
import type { SessionState } from "./session-state.ts";
import type { SessionSettings } from "./types.ts";

/** What every request of one turn shares. */
export interface Prompt {
  readonly settings: SessionSettings;
  readonly tools: readonly Tool[];
  readonly plan: ToolPlan;
  readonly toolBytes: number;
  readonly setup: RolloutSetup;
  readonly context: readonly ContextSection[];
}

/** FNV-1a. It only has to show a change. */
function hashOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

async function planFor(
  state: SessionState,
  settings: SessionSettings,
  tools: readonly Tool[],
): Promise<{ plan: ToolPlan; toolBytes: number; toolsHash: string }> {
  const last = state.prompt;
  if (
    last?.settings === settings &&
    last.tools.length === tools.length &&
    last.tools.every((t, at) => t === tools[at])
  ) {
    return { plan: last.plan, toolBytes: last.toolBytes, toolsHash: last.setup.toolsHash };
  }
  if (!codeModeObstacle({ ...settings, tools })) state.codeMode ??= await state.options.codeMode?.();
  const plan = planTools({ ...settings, tools, scriptTools: state.codeMode?.tools.bind(state.codeMode) });
  const sent = JSON.stringify(plan.specs.map((spec) => ({ ...spec, outputSchema: undefined })));
  return { plan, toolBytes: sent.length, toolsHash: hashOf(sent) };
}

/** Gathers the instructions, tools and context of the turn that is starting. */
export async function preparePrompt(
  state: SessionState,
  settings: SessionSettings,
  turn: Pick<ToolkitTurn, "signal" | "warn">,
): Promise<Prompt> {
  const { model, approve, approvalPolicy = "on-request", developerInstructions } = settings;
  const start: ToolkitTurn = { ...turn, model, approvalPolicy: approve ? approvalPolicy : "never" };
  const offers = await Promise.all((state.options.toolkits ?? []).map(async (toolkit) => toolkit.startTurn(start)));
  const tools = [...offers.flatMap((offer) => offer.tools ?? []), ...(settings.tools ?? [])];
  const { plan, toolBytes, toolsHash } = await planFor(state, settings, tools);

  const instructions = state.secrets.text(settings.instructions ?? modelInstructions(model, settings.personality));
  const last = state.conversation.setup;
  const samePrefix = last?.model === model.slug && last.provider === settings.provider && last.toolsHash === toolsHash;
  const setup: RolloutSetup =
    samePrefix && last.compHash === (model.comp_hash ?? undefined)
      ? last
      : {
          type: "setup",
          model: model.slug,
          provider: settings.provider,
          compHash: model.comp_hash ?? undefined,
          instructions,
          tools: plan.specs.map((spec) => ("name" in spec ? qualifiedName(spec) : spec.kind)),
          toolsHash,
        };

  const budget = settings.compaction?.tokenBudget ? model.model_messages?.token_budget : undefined;
  const own = {
    // New instructions for the same model are appended, since changing the old ones would void the prompt cache.
    instructions:
      setup.instructions !== instructions && `These instructions replace the first ones:\n\n${instructions}`,
    developer_instructions: developerInstructions,
    token_budget: budget?.guidance_message,
  };
  const context = [
    ...Object.entries(own).flatMap(([key, text]): ContextSection[] => (text ? [{ key, role: "developer", text }] : [])),
    ...offers.flatMap((offer) => offer.context ?? []),
  ];
  state.prompt = { settings, tools, plan, toolBytes, setup, context: state.secrets.json(context) };
  state.conversation.meter.prefixBytes = Buffer.byteLength(setup.instructions) + toolBytes;
  return state.prompt;
}

/** The request that sends this input under a prompt. */
export function requestFor(state: SessionState, prompt: Prompt, input: readonly HistoryItem[]): ModelRequest {
  const { model, reasoningEffort, reasoningSummary, verbosity, serviceTier, maxOutputTokens } = prompt.settings;
  return {
    model,
    instructions: prompt.setup.instructions,
    input,
    tools: prompt.plan.specs,
    parallelToolCalls: prompt.settings.parallelToolCalls ?? true,
    reasoningEffort,
    reasoningSummary,
    verbosity,
    serviceTier,
    maxOutputTokens,
    cacheKey: state.id,
    metadata: { session_id: state.id },
  };
}
