import type { Decision, ModelInfo, RequestOpening, RequestTarget } from "@windlass/protocol";
import { type Choice, decideInto, defined, type JsonObject, sizeDecision } from "@windlass/protocol/internal";
import { inputMessage } from "./content.ts";
import { type Dialect, dialectFor } from "./dialect.ts";
import { spellTools } from "./tools.ts";

/** The part of a request that comes before the history, and stays the same from step to step. */
export interface Opening {
  readonly dialect: Dialect;
  /** The fields before `input`. */
  readonly fields: JsonObject;
  /** The items that `input` starts with. */
  readonly items: readonly JsonObject[];
  readonly hasTools: boolean;
  readonly decisions: readonly Decision[];
}

function liteChoice(model: ModelInfo, dialect: Dialect): Choice {
  if (!model.use_responses_lite) return { reason: "the model has no use_responses_lite" };
  if (!dialect.lite) return { reason: "the provider has no responses_lite" };
  return { value: true, reason: "the model has use_responses_lite and the provider has responses_lite" };
}

function imageDetailChoice(model: ModelInfo, dialect: Dialect): Choice {
  if (!model.input_modalities.includes("image"))
    return { reason: "the model's input_modalities lack image, so a notice replaces each image" };
  if (!dialect.imageDetail) return { reason: "the Lite wire form has no image detail" };
  const needs = "supports_image_detail_original on the model and tool_result_images on the provider";
  const reason = dialect.imageDetail === "original" ? `there is ${needs}` : `original needs ${needs}`;
  return { value: dialect.imageDetail, reason };
}

/** Compiles the model, the instructions and the lowered tools. */
export function compileOpening({ model, instructions, tools }: RequestOpening, target: RequestTarget): Opening {
  const dialect = dialectFor(model, target);
  const lowered = spellTools(tools, dialect);

  const decisions: Decision[] = [];
  const decide = decideInto(decisions);
  function topLevel<Value extends { length: number }>(subject: string, value: Value, unit: string): Value | undefined {
    const moved = dialect.lite &&
      value.length > 0 && { sent: false, reason: "the Lite wire form puts them first in input" };
    const decision = { ...sizeDecision(subject, value.length, unit), ...moved };
    decisions.push(decision);
    return decision.sent ? value : undefined;
  }
  const fields = defined({
    model: decide("model", { value: model.slug, reason: "the requested slug" }),
    instructions: topLevel("instructions", instructions, "characters"),
    tools: topLevel("tools", lowered, "offered"),
  });
  decisions.push({ subject: "input", sent: true, reason: "the whole history" });
  decide("input_image.detail", imageDetailChoice(model, dialect));
  decide("responses_lite", liteChoice(model, dialect));

  const items: JsonObject[] = [];
  if (dialect.lite && lowered.length > 0) items.push({ type: "additional_tools", role: "developer", tools: lowered });
  if (dialect.lite && instructions)
    items.push(
      inputMessage(
        target.capabilities.developer_role ? "developer" : "user",
        [{ type: "text", text: instructions }],
        dialect,
      ),
    );
  return { dialect, fields, items, hasTools: lowered.length > 0, decisions };
}
