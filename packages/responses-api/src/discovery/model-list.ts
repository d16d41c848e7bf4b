import { WindlassError } from "@windlass/protocol";
import { asObject, asObjects, asText, type JsonObject } from "../json.ts";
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
}

/** Tells a catalog from a plain list. llama.cpp and Ollama also have lists named `models`, but without slugs. */
function parseModelList(body: unknown): ModelList {
  const { models, data, object } = asObject(body);
  if (Array.isArray(models) && models.some((entry) => asText(asObject(entry).slug))) return { catalog: models };
  const list = Array.isArray(body) ? body : data;
  // Ollama without models sends `data: null`.
  if (!Array.isArray(list) && object !== "list") return {};
  return { entries: asObjects(list).filter((entry) => asText(entry.id)) };
}

/** Fetches a list. Many servers have none, or none for this key, so only a passing failure is an error. */
export async function fetchModelList(
  http: Http,
  url: string,
  { etag, signal }: { readonly etag?: string; readonly signal: AbortSignal },
): Promise<ModelList> {
  const { status, headers, body } = await http.json(url, { signal, headers: etag ? { "if-none-match": etag } : {} });
  if (status === 304) return { notModified: true };
  if (status === 200) return { ...parseModelList(body), etag: asText(headers.etag) };
  if (status !== 429 && (status < 500 || status === 501)) return {};
  const details = { url: publicUrl(new URL(url)), status };
  const code = status === 429 ? "rate_limited" : "server_error";
  throw new WindlassError(code, `${details.url} answered with status ${status}.`, { retryable: true, details });
}
