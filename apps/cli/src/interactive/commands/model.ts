import type { ModelPreset } from "@windlass/protocol";
import { notice } from "../view/messages.ts";
import type { CommandContext } from "./context.ts";

interface ModelChoice {
  readonly model: string;
  readonly effort?: string;
}

async function pickModel(context: CommandContext): Promise<ModelChoice | undefined> {
  const { ui } = context;
  const { session } = context.conversation.current;
  const { info } = session;
  const presets = await context.wait("Listing the models", session.listModels());
  const listed = presets.filter((preset) => preset.show_in_picker || preset.model === info.model);
  if (listed.length === 0) {
    ui.print(notice(ui.style, "This provider lists no models. Name one with /model NAME."));
    return undefined;
  }
  const preset = await ui.choose<ModelPreset>({
    title: "Choose a model",
    choices: listed.map((value) => ({
      value,
      label: value.model === info.model ? `${value.model} (current)` : value.model,
      description: value.description,
    })),
    initial: listed.find(({ model }) => model === info.model),
  });
  if (!preset) return undefined;
  const { model, supported_reasoning_efforts: efforts, default_reasoning_effort: standard } = preset;
  if (efforts.length < 2) return { model, effort: efforts[0]?.effort };
  const effort = await ui.choose({
    title: `Choose the reasoning effort of ${model}`,
    choices: efforts.map(({ effort: value, description }) => ({
      value,
      label: value === standard ? `${value} (default)` : value,
      description,
    })),
    initial: model === info.model ? info.effort : standard,
  });
  return effort === undefined ? undefined : { model, effort };
}

/** `/model [NAME [EFFORT]]`. */
export async function chooseModel(context: CommandContext, [name, level]: readonly string[]): Promise<void> {
  const { ui, conversation } = context;
  const choice = name === undefined ? await pickModel(context) : { model: name, effort: level };
  if (!choice) return;
  const { session } = conversation.current;
  await context.wait("Changing the model", session.setModel(choice.model, { effort: choice.effort }));
  const { model, effort } = session.info;
  conversation.options = { ...conversation.options, model, ...(choice.effort && { reasoningEffort: effort }) };
  ui.print(notice(ui.style, `The model is now ${model}${effort ? `, with ${effort} effort` : ""}.`));
}
