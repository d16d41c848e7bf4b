import type { ModelInfo, RequestTarget } from "@windlass/protocol";

/** How the Responses API is spelt for one model on one provider. */
export interface Dialect extends RequestTarget {
  readonly lite: boolean;
  readonly imageDetail: "original" | "high" | undefined;
}

/** The namespace of tools that have none, in the Lite wire form. */
export const LITE_NAMESPACE = "functions";

/** Settles the dialect. It depends on the model and the provider alone, so it holds from step to step. */
export function dialectFor(model: ModelInfo, target: RequestTarget): Dialect {
  const { capabilities } = target;
  const lite = model.use_responses_lite && capabilities.responses_lite;
  // `original` is OpenAI's own value, and goes only where OpenAI's handling of images is known to be there.
  const original = model.supports_image_detail_original && capabilities.tool_result_images;
  return { ...target, lite, imageDetail: lite ? undefined : original ? "original" : "high" };
}
