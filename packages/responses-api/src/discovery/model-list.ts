import { WindlassError } from "@windlass/protocol";
import { asObject, asObjects, asText, type JsonObject } from "@windlass/protocol/internal";
import type { Http } from "../transport/http.ts";
import { publicUrl } from "../transport/options.ts";

/** What a model-list endpoint answered. With none of its fields, the server has no such list. */
export interface ModelList {
  /** The entries of a plain list that have an id. */
  readonly entries?: readonly JsonObject[];
  /** The unchecked entries of a catalog. */
  readonly catalog?: readonly unknown[];
  readonly etag?: string;
  readonly notModified?: boolean;
  /** The server refused the key, or something else answered in its place. It may still have a list. */
  readonly withheld?: boolean;
}

/** Tells a catalog from a plain list. llama.cpp and Ollama also have lists named `models`, but without slugs. */
function parseModelList(body: unknown): ModelList {
  const { models, data, object } = asObject(body);
  if (Array.isArray(models) && models.some((entry) => asText(asObject(entry).slug))) return { catalog: models };
  const list = Array.isArray(body) ? body : data;
  // Ollama without models sends `data: null`.
  if (!Array.isArray(list) && object !== "list") return {};
  const entries = asObjects(list).filter((entry) => asText(entry.id));
  // Gemini lists its models by their resource names, which its other endpoints and its docs leave out.
  const bySlug = (entry: JsonObject): JsonObject =>
    entry.owned_by === "google" ? { ...entry, id: String(entry.id).replace(/^models\//, "") } : entry;
  return { entries: entries.map(bySlug) };
}

/** Fetches a list. Many servers have none, or none for this key, so only a temporary failure is an error. */
export async function fetchModelList(
  http: Http,
  url: string,
  { etag, signal }: { readonly etag?: string; readonly signal: AbortSignal },
): Promise<ModelList> {
  const { status, headers, body } = await http.json(url, { signal, headers: etag ? { "if-none-match": etag } : {} });
  if (status === 304) return { notModified: true };
  if (status === 401 || status === 403 || status === 407 || (status === 200 && !body)) return { withheld: true };
  // Anthropic lists twenty models unless it is asked for more.
  if (asObject(body).has_more === true && !url.includes("?"))
    return fetchModelList(http, `${url}?limit=1000`, { signal });
  if (status === 200) return { ...parseModelList(body), etag: asText(headers.etag) };
  if (status !== 429 && (status < 500 || status === 501)) return {};
  const details = { url: publicUrl(new URL(url)), status };
  const code = status === 429 ? "rate_limited" : "server_error";
  throw new WindlassError(code, `${details.url} answered with status ${status}.`, { retryable: true, details });
}
