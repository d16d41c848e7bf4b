import {
  type ContextSection,
  type HistoryItem,
  type JsonSchema,
  type ModelRequest,
  modelInstructions,
  type RolloutSetup,
  type Tool,
  type ToolkitOffer,
  type ToolkitTurn,
} from "@windlass/protocol";
import { specName } from "@windlass/protocol/internal";
import { contextMessage } from "../history/messages.ts";
import { codeModeObstacle, planTools, type ToolPlan } from "../tools/plan-tools.ts";
import { digestSpecs } from "../tools/spec-digest.ts";
import { sizeOf } from "../window/item-size.ts";
import { having } from "./middleware.ts";
import type { Prompt } from "./prompt.ts";
import type { SessionState } from "./session-state.ts";
import type { SessionSettings } from "./types.ts";

async function planFor(state: SessionState, settings: SessionSettings, tools: readonly Tool[]): Promise<ToolPlan> {
  const last = state.prompt;
  if (
    last?.settings === settings &&
    last.tools.length === tools.length &&
    last.tools.every((t, at) => t === tools[at])
  ) {
    return last.plan;
  }
  if (!codeModeObstacle({ ...settings, tools })) state.codeMode ??= await state.options.codeMode?.();
  return planTools({ ...settings, tools, scriptTools: state.codeMode?.tools.bind(state.codeMode) });
}

/** Whether anything could answer a request for approval. */
export function canAsk({ approve, middleware }: SessionSettings): boolean {
  return approve !== undefined || having(middleware, "approval").length > 0;
}

/** Completes what toolkits are told of a turn. `hasAsked` says that the turn has put requests to someone already. */
export function toolkitTurn(
  settings: SessionSettings,
  turn: Omit<ToolkitTurn, "model" | "approvalPolicy">,
  hasAsked: boolean,
): ToolkitTurn {
  const { model, approvalPolicy = "on-request" } = settings;
  return Object.assign(turn, { model, approvalPolicy: hasAsked || canAsk(settings) ? approvalPolicy : "never" });
}

/** Starts a turn in each toolkit. */
export function gatherOffers(state: SessionState, turn: ToolkitTurn): Promise<ToolkitOffer[]> {
  return Promise.all((state.options.toolkits ?? []).map(async (toolkit) => toolkit.startTurn(turn)));
}

/** Puts together the instructions, tools and context of the next requests. */
export async function preparePrompt(
  state: SessionState,
  settings: SessionSettings,
  offers: readonly ToolkitOffer[],
): Promise<Prompt> {
  const { model, developerInstructions } = settings;
  const tools = [...offers.flatMap((offer) => offer.tools ?? []), ...(settings.tools ?? [])];
  const plan = await planFor(state, settings, tools);
  const digest = digestSpecs(plan.specs);
  const toolsHash = digest.hash;

  const instructions = state.secrets.text(settings.instructions ?? modelInstructions(model, settings.personality));
  const last = state.conversation.setup;
  const samePrefix = last?.model === model.slug && last.provider === settings.provider && last.toolsHash === toolsHash;
  const setup: RolloutSetup =
    samePrefix && last.compHash === (model.comp_hash ?? undefined)
      ? last
      : {
          type: "setup",
          model: model.slug,
          ...(settings.provider !== undefined && { provider: settings.provider }),
          ...(model.comp_hash != null && { compHash: model.comp_hash }),
          instructions,
          tools: plan.specs.map(specName),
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
  const contextBytes = sizeOf(context.map(contextMessage));
  state.prompt = {
    settings,
    tools,
    plan,
    setup,
    context: state.secrets.json(context),
    contextBytes,
    toolBytes: digest.bytes,
  };
  state.conversation.meter.prefixBytes = Buffer.byteLength(setup.instructions) + digest.bytes;
  return state.prompt;
}

/** The request that sends this input under a prompt. */
export function requestFor(
  state: SessionState,
  prompt: Prompt,
  input: readonly HistoryItem[],
  model = prompt.settings.model,
  outputSchema?: JsonSchema,
): ModelRequest {
  const { reasoningEffort, reasoningSummary, verbosity, serviceTier, maxOutputTokens } = prompt.settings;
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
    outputSchema,
    cacheKey: state.options.parent?.sessionId ?? state.id,
    metadata: state.metadata,
  };
}
