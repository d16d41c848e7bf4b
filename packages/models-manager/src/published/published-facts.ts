import type { ModelInfo } from "@windlass/protocol";
import type { ModelConfig } from "llm-zoo";
import { reasoningLevels } from "../catalog/reasoning-levels.ts";
import { bareName, comparableName } from "./names.ts";

/** What a package of model facts says of a model that no catalog has. */
export interface PublishedFacts {
  /** The package's name. */
  readonly source: "llm-zoo" | "genai-prices";
  readonly fields: Partial<ModelInfo>;
}

const COMMON_EFFORTS = ["low", "medium", "high"];
/** From GPT-5 on, OpenAI's stated window includes this much that only output may use. */
const OPENAI_OUTPUT_SHARE = 128_000;
/** Model families in which every model makes parallel calls, and whose maker the price list can find from the name. */
const WELL_KNOWN = /^(claude|gemini|grok)-/;

function effortsOf({ capabilities: can, provider }: ModelConfig): readonly string[] {
  if (!can.supportsReasoning) return [];
  if (can.supportedReasoningEfforts) return can.supportedReasoningEfforts;
  // Claude and Gemini take a budget of tokens for each common effort. Other models that reason take no setting.
  if (!can.supportsReasoningEffort) return ["anthropic", "google"].includes(provider) ? COMMON_EFFORTS : [];
  return can.reasoningEffort === "xhigh" ? [...COMMON_EFFORTS, "xhigh"] : COMMON_EFFORTS;
}

function fieldsOf(entry: ModelConfig): Partial<ModelInfo> {
  const { contextWindow, maxOutputTokens, capabilities: can } = entry;
  const reserved = entry.provider === "openai" && can.supportsReasoning && contextWindow >= 400_000;
  const window = reserved ? contextWindow - Math.max(OPENAI_OUTPUT_SHARE, maxOutputTokens) : contextWindow;
  return {
    context_window: window,
    max_context_window: window,
    max_output_tokens: maxOutputTokens,
    input_modalities: can.supportsVision ? ["text", "image"] : ["text"],
    supports_parallel_tool_calls: can.supportsFunctionCalling,
    supports_adaptive_thinking: can.supportsAdaptiveThinking,
    supported_reasoning_levels: reasoningLevels(effortsOf(entry)),
  };
}

/** Kept, since a repeated `import()` resolves the path again. */
let entries: Promise<readonly (readonly [name: string, entry: ModelConfig])[]> | undefined;

async function findEntry(slug: string): Promise<ModelConfig | undefined> {
  entries ??= import("llm-zoo").then(({ MODEL_CONFIGS }) =>
    Object.values(MODEL_CONFIGS).flatMap((entry) =>
      [entry.fullName, entry.shortName].map((name) => [comparableName(name), entry] as const),
    ),
  );
  const wanted = comparableName(slug);
  const found = (await entries).filter(([name]) => name === wanted).map(([, entry]) => entry);
  // A model that can think or not is listed once for each way.
  return found.find((entry) => entry.capabilities.supportsReasoning) ?? found[0];
}

async function windowInPriceList(slug: string, vendor: string | undefined): Promise<number | undefined> {
  const { calcPrice } = await import("@pydantic/genai-prices");
  const listed = vendor && calcPrice({}, slug, { providerId: vendor })?.model.context_window;
  return listed || calcPrice({}, bareName(slug))?.model.context_window;
}

/**
 * Looks a model up in `llm-zoo`, which has abilities. The larger `@pydantic/genai-prices` has only windows, so it is
 * loaded only when `needsWindow` is set and it is likely to have the model.
 */
export async function findPublishedFacts(
  slug: string,
  { vendor, needsWindow }: { readonly vendor?: string; readonly needsWindow: boolean },
): Promise<PublishedFacts | undefined> {
  const entry = await findEntry(slug);
  if (entry) return { source: "llm-zoo", fields: fieldsOf(entry) };
  const wellKnown = WELL_KNOWN.test(bareName(slug));
  const window = needsWindow && (vendor || wellKnown) ? await windowInPriceList(slug, vendor) : undefined;
  if (!window) return undefined;
  const fields = { context_window: window, max_context_window: window };
  return { source: "genai-prices", fields: wellKnown ? { ...fields, supports_parallel_tool_calls: true } : fields };
}
