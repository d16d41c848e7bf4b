export {
  autoCompactTokenLimit,
  type ModelInfo,
  type ModelPreset,
  type ModelSource,
  modelInstructions,
  resolvedContextWindow,
} from "@windlass/protocol";
export { type ParseCatalogOptions, parseCatalog } from "./catalog/parse-catalog.ts";
export { createModelsManager, type LookupOptions, type ModelsManager, type ModelsManagerOptions } from "./manager.ts";
export { withCostEstimates } from "./published/costs.ts";
export { constructModelInfoFromCandidates, type ModelMatch } from "./resolve/construct.ts";
export type { ExplainedValue, ModelExplanation, WindowExplanation } from "./resolve/explain.ts";
export { modelInfoFromSlug } from "./resolve/fallback.ts";
export { type ModelTable, type ParsedModelTable, parseModelTable } from "./resolve/model-table.ts";
export { type ModelsManagerConfig, withConfigOverrides } from "./resolve/overrides.ts";
export type { ValueSource } from "./resolve/resolve-model.ts";
