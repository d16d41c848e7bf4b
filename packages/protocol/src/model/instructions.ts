import type { ModelInfo } from "./model-info.ts";

/** The tone that a template's personality variables offer. */
export type Personality = "none" | "friendly" | "pragmatic";

/** The only text that is ever replaced in an instructions template. */
export const PERSONALITY_PLACEHOLDER = "{{ personality }}";

/** The model's instructions. A template without personality variables is literal text. */
export function modelInstructions(model: ModelInfo, personality?: Personality): string {
  const template = model.model_messages?.instructions_template ?? "";
  const variables = model.model_messages?.instructions_variables;
  if (!variables) return template;
  const chosen =
    personality === "none"
      ? ""
      : ((personality && variables[`personality_${personality}`]) ?? variables.personality_default ?? "");
  return template.split(PERSONALITY_PLACEHOLDER).join(chosen);
}
