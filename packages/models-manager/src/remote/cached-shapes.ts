import type { RemoteCatalog, ServedModelFacts } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import type { LearntWindow } from "../resolve/resolve-model.ts";

const isText = (value: unknown): boolean => typeof value === "string";
const isFlag = (value: unknown): boolean => typeof value === "boolean";
const isPrices = (value: unknown): boolean =>
  isObject(value) && [value.input, value.output, ...Object.values(value)].every(Number.isFinite);
const optional = (value: unknown, isValid: (value: unknown) => boolean): boolean =>
  value === undefined || isValid(value);

/** Whether a value is a list of strings. */
export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every(isText);
}

/** Whether a value can be a window's size. */
export function isTokenCount(value: unknown): value is number {
  return typeof value === "number" && Number.isSafeInteger(value) && value > 0;
}

/** Checks a cached catalog. Its entries are checked when they are parsed. */
export function isRemoteCatalog(value: unknown): value is RemoteCatalog {
  return isObject(value) && Array.isArray(value.models) && optional(value.etag, isText);
}

/** Checks a cached report of a server. */
export function isServedFacts(value: unknown): value is ServedModelFacts {
  return (
    isObject(value) &&
    isText(value.server) &&
    optional(value.context_window, isTokenCount) &&
    optional(value.max_output_tokens, isTokenCount) &&
    optional(value.prices, isPrices) &&
    optional(value.input_modalities, isTextList) &&
    optional(value.reasoning_efforts, isTextList) &&
    optional(value.supports_adaptive_thinking, isFlag) &&
    optional(value.supports_tools, isFlag) &&
    optional(value.supports_parallel_tool_calls, isFlag)
  );
}

/** Checks a cached window that a refusal named. */
export function isLearntWindow(value: unknown): value is LearntWindow {
  return isObject(value) && isTokenCount(value.tokens);
}
