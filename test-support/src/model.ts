import { type ModelInfo, type ModelInfoInput, modelInfoSchema } from "@windlass/protocol";

/** A plain catalog model with these fields changed. */
export function testModel(fields: Partial<ModelInfoInput> = {}): ModelInfo {
  return modelInfoSchema.parse({
    slug: "test-model",
    display_name: "Test model",
    supported_reasoning_levels: [],
    shell_type: "unified_exec",
    visibility: "list",
    supported_in_api: true,
    priority: 1,
    support_verbosity: false,
    truncation_policy: { mode: "tokens", limit: 10_000 },
    experimental_supported_tools: [],
    context_window: 272_000,
    base_instructions: "You are a test agent.",
    ...fields,
  });
}
