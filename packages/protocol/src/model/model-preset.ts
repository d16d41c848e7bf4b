import type { ModelInfo } from "./model-info.ts";

/** The part of a {@link ModelInfo} that a picker shows. */
export interface ModelPreset
  extends Pick<
    ModelInfo,
    | "display_name"
    | "additional_speed_tiers"
    | "service_tiers"
    | "default_service_tier"
    | "supported_in_api"
    | "input_modalities"
    | "availability_nux"
    | "multi_agent_version"
    | "model_specialty"
  > {
  readonly id: string;
  readonly model: string;
  readonly description: string;
  readonly default_reasoning_effort: string;
  readonly supported_reasoning_efforts: ModelInfo["supported_reasoning_levels"];
  readonly supports_personality: boolean;
  readonly is_default: boolean;
  readonly show_in_picker: boolean;
  readonly upgrade: {
    readonly id: string;
    readonly migration_config_key: string;
    readonly migration_markdown: string;
    readonly retirement_at: string | null;
  } | null;
}
