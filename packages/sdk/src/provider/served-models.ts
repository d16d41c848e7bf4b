import { WindlassError } from "@windlass/protocol";
import { abortError, toWindlassError } from "@windlass/protocol/internal";
import type { ResolvedSettings } from "../settings/resolve.ts";
import type { Connection } from "./connect.ts";

const LIST_TIMEOUT_MS = 15_000;

/** The slugs that the server itself offers. Unlike the manager's list, it rejects when the server cannot be asked. */
export async function servedSlugs(connection: Connection, signal?: AbortSignal): Promise<readonly string[]> {
  const { localModels, provider, baseUrl } = connection;
  if (localModels || !provider) return localModels ?? [];
  const timeout = AbortSignal.timeout(LIST_TIMEOUT_MS);
  try {
    return await provider.modelSource.listModels({ signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
  } catch (error) {
    if (signal?.aborted) throw abortError(signal);
    if (!timeout.aborted) throw toWindlassError(error);
    const hint = "Check that the server is running, or name a model.";
    throw new WindlassError("timeout", `${baseUrl} did not list its models in time.`, { hint, cause: error });
  }
}

/** Whether the manager's list is this provider's. For a server that lists no models, it is only the bundled catalog. */
export async function hasModelList(
  connection: Connection,
  settings: ResolvedSettings,
  signal?: AbortSignal,
): Promise<boolean> {
  const { endpoint, baseUrl, key } = connection;
  const openai = endpoint?.builtIn || /^https:\/\/api\.openai\.com\//.test(baseUrl ?? "");
  // Without its key the server cannot be asked, and the turn will say so whatever the model.
  const fromCatalog = !endpoint || openai || settings.catalog || endpoint.table.model_catalog_url || key?.missing;
  return Boolean(fromCatalog) || (await servedSlugs(connection, signal)).length > 0;
}
