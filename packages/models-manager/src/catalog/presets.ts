import type { ModelInfo, ModelPreset } from "@windlass/protocol";
import { PERSONALITY_PLACEHOLDER } from "@windlass/protocol/internal";

function toPreset(model: ModelInfo, isDefault: boolean): ModelPreset {
  const { upgrade, model_messages: messages } = model;
  return {
    id: model.slug,
    model: model.slug,
    display_name: model.display_name,
    description: model.description ?? "",
    default_reasoning_effort: model.default_reasoning_level ?? "none",
    supported_reasoning_efforts: model.supported_reasoning_levels,
    supports_personality: Boolean(
      messages?.instructions_variables && messages.instructions_template?.includes(PERSONALITY_PLACEHOLDER),
    ),
    additional_speed_tiers: model.additional_speed_tiers,
    service_tiers: model.service_tiers,
    default_service_tier: model.default_service_tier,
    is_default: isDefault,
    upgrade: upgrade && {
      id: upgrade.model,
      migration_config_key: model.slug,
      migration_markdown: upgrade.migration_markdown,
      retirement_at: upgrade.retirement_at ?? null,
    },
    show_in_picker: model.visibility === "list",
    supported_in_api: model.supported_in_api,
    input_modalities: model.input_modalities,
    availability_nux: model.availability_nux,
    multi_agent_version: model.multi_agent_version,
    model_specialty: model.model_specialty,
  };
}

/** The picker's list, by priority. The default is the first visible model, among the served ones if any is listed. */
export function buildPresets(models: readonly ModelInfo[], served: ReadonlySet<string>): ModelPreset[] {
  const listed = models.filter((model) => model.supported_in_api).sort((a, b) => a.priority - b.priority);
  const offered = listed.filter((model) => served.has(model.slug));
  const choices = offered.length > 0 ? offered : listed;
  const chosen = choices.find((model) => model.visibility === "list") ?? choices[0];
  return listed.map((model) => toPreset(model, model === chosen));
}
