import { formatCount } from "../../text/format.ts";
import { notice } from "../view/messages.ts";
import type { CommandContext } from "./context.ts";

async function pickModel(context: CommandContext): Promise<string | undefined> {
  const { ui } = context;
  const { session } = context.conversation.current;
  const { info } = session;
  const presets = await context.wait("Listing the models", session.listModels());
  const listed = presets.filter((preset) => preset.show_in_picker || preset.model === info.model);
  if (listed.length === 0) {
    ui.print(notice(ui.style, "This provider lists no models. Name one with /model NAME."));
    return undefined;
  }
  return ui.choose({
    title: "Choose a model",
    choices: listed.map(({ model, description }) => ({
      value: model,
      label: model === info.model ? `${model} (current)` : model,
      description,
    })),
    initial: info.model,
  });
}

/**
 * Asks which effort to use. It reads the session's model, since only a look-up shows the efforts that a server reports.
 * Gives undefined if the user backs out.
 */
async function pickEffort(
  { ui, conversation }: CommandContext,
  current: string | undefined,
): Promise<{ readonly effort?: string } | undefined> {
  const { model } = conversation.current.session;
  const { slug, supported_reasoning_levels: levels, default_reasoning_level: standard } = model;
  if (levels.length < 2) return { effort: levels[0]?.effort };
  const effort = await ui.choose({
    title: `Choose the reasoning effort of ${slug}`,
    choices: levels.map(({ effort: value, description }) => ({
      value,
      label: value === standard ? `${value} (default)` : value,
      description,
    })),
    initial: current ?? standard ?? "medium",
  });
  return effort === undefined ? undefined : { effort };
}

/** Models whose `comp_hash` differs cannot read each other's history, so the next turn would start with a summary. */
async function acceptsSummary({ ui, conversation }: CommandContext): Promise<boolean> {
  const { session, lastModel: from } = conversation.current;
  const to = session.model;
  if (!from.comp_hash || !to.comp_hash || from.comp_hash === to.comp_hash || session.history.length === 0) return true;
  const tokens = formatCount(session.tokenStatus().activeTokens);
  const answer = await ui.choose({
    title: `${to.slug} cannot read the history of ${from.slug}. Your next prompt would first replace the conversation (${tokens} tokens) with a summary.`,
    choices: [
      { value: true, label: `Change to ${to.slug}, and summarise` },
      { value: false, label: "Keep the present model" },
    ],
  });
  return answer === true;
}

/** `/model [NAME [EFFORT]]`. */
export async function chooseModel(context: CommandContext, [name, level]: readonly string[]): Promise<void> {
  const { ui, conversation } = context;
  const { session } = conversation.current;
  const before = { model: session.model, reasoningEffort: session.info.effort };
  const model = name ?? (await pickModel(context));
  if (model === undefined) return;
  await context.wait("Changing the model", session.setModel(model));
  const current = model === before.model.slug ? before.reasoningEffort : undefined;
  const choice = name === undefined ? await pickEffort(context, current) : { effort: level };
  if (!choice || !(await acceptsSummary(context))) return session.update(before);
  if (choice.effort) session.update({ reasoningEffort: choice.effort });
  conversation.options = { ...conversation.options, model };
  conversation.effort = choice.effort;
  const { effort } = session.info;
  ui.print(notice(ui.style, `The model is now ${model}${effort ? `, with ${effort} effort` : ""}.`));
  conversation.memory.setModel(session.info.provider, { model, effort: choice.effort });
}
