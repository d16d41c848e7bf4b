import type { InputModality, ModelPrices, ServedModelFacts } from "@windlass/protocol";
import { asCount, defined, type JsonObject } from "@windlass/protocol/internal";

/** The servers that people run on their own machines, and that `findLocalServer` looks for. */
export type LocalServerKind = "ollama" | "llamacpp" | "lmstudio";

/** One kind of server's way to describe its models. */
export interface Server {
  readonly local?: LocalServerKind;
  describe(slug: string, onLoading?: () => void): Promise<ServedModelFacts | undefined>;
  /** The slugs that can hold a conversation, the likeliest choice first. */
  list(): Promise<readonly string[]>;
}

/**
 * Asks for a path beside the server's `/v1`, by POST if there is a body. Any status but 200 gives undefined. With
 * `timeoutMs` the answer is optional, and silence or a failed connection gives undefined too. Otherwise they reject.
 */
export type Probe = (
  path: string,
  options?: { readonly body?: unknown; readonly timeoutMs?: number },
) => Promise<JsonObject | undefined>;

/** For a probe that only adds detail. It is shorter than the manager's deadline, so the other facts survive. */
export const DETAIL_TIMEOUT_MS = 2000;

/** What nearly every server that reasons accepts. */
export const COMMON_EFFORTS: readonly string[] = ["low", "medium", "high"];

/** The value if it can be a window's size. */
export function asWindow(value: unknown): number | undefined {
  return typeof value === "number" && Number.isSafeInteger(value) && value > 0 ? value : undefined;
}

/** The value if it is true or false. */
export function asFlag(value: unknown): boolean | undefined {
  return typeof value === "boolean" ? value : undefined;
}

/** The strings in a value, if it is an array. */
export function asWords(value: unknown): string[] | undefined {
  return Array.isArray(value) ? value.filter((word) => typeof word === "string") : undefined;
}

/** The inputs of a model that does or does not see, if that is known. */
export function modalities(vision: unknown, audio?: unknown): InputModality[] | undefined {
  if (typeof vision !== "boolean") return undefined;
  return ["text", ...(vision ? (["image"] as const) : []), ...(audio === true ? (["audio"] as const) : [])];
}

/** Prices that are listed in dollars for one token, as numbers or as text. Undefined without the first two. */
export function pricesPerToken(
  ...listed: [input: unknown, output: unknown, cached?: unknown, write?: unknown]
): ModelPrices | undefined {
  const [input, output, cached_input, cache_write] = listed.map((price) => {
    const dollars = asCount(typeof price === "string" ? Number.parseFloat(price) : price);
    return dollars && Number((dollars * 1e6).toPrecision(12));
  });
  return input === undefined || output === undefined
    ? undefined
    : defined({ input, output, cached_input, cache_write });
}

/** The slugs of a plain list's entries. */
export function idsOf(entries: readonly JsonObject[]): string[] {
  return entries.map((entry) => String(entry.id));
}
