import type { ModelRequest, RequestTarget } from "@windlass/protocol";
import { freeformObstacle } from "@windlass/protocol/internal";

/** How tools and history are spelt for one model on one provider. */
export interface Dialect extends RequestTarget {
  readonly lite: boolean;
  /** Why freeform tools travel as functions, if they do. */
  readonly freeformObstacle: string | undefined;
  /** Whether the request offers `tool_search`, without which its items are not valid history. */
  readonly toolSearch: boolean;
  /** Whether user and assistant messages must take turns. */
  readonly alternating: boolean;
  readonly images: boolean;
  readonly imageDetail: "original" | "high" | undefined;
}

/** The namespace of tools that have none, in the Lite wire form. */
export const LITE_NAMESPACE = "functions";

/** Settles the dialect. It depends on the model and the tools alone, so it holds from step to step. */
export function dialectFor({ model, tools }: Pick<ModelRequest, "model" | "tools">, target: RequestTarget): Dialect {
  const { capabilities } = target;
  const lite = model.use_responses_lite && capabilities.responses_lite;
  // `original` is OpenAI's own value, and goes only where OpenAI's handling of images is known to be there.
  const original = model.supports_image_detail_original && capabilities.tool_result_images;
  return {
    ...target,
    lite,
    freeformObstacle: freeformObstacle(model, capabilities),
    toolSearch: capabilities.tool_search && tools.some((tool) => tool.kind === "tool_search"),
    alternating: model.requires_alternating_roles,
    images: model.input_modalities.includes("image"),
    imageDetail: lite ? undefined : original ? "original" : "high",
  };
}
