import { type ModelSource, WindlassError } from "@windlass/protocol";
import { asObject, asText } from "../json.ts";
import type { Http } from "../transport/http.ts";
import { publicUrl } from "../transport/options.ts";
import { fetchModelList, type ModelList } from "./model-list.ts";
import type { Server } from "./servers/server.ts";

/** What {@link createModelSource} takes. */
export interface ModelSourceOptions {
  /** A catalog that replaces the bundled one. Credentials go along only if it is on the provider's origin. */
  readonly catalogUrl?: string;
  /** False for a provider whose `/models` says nothing of use, such as OpenAI and Azure. It is then never asked. */
  readonly publishesModels?: boolean;
}

interface Asking {
  readonly etag?: string;
  readonly signal: AbortSignal;
  /** Called when the server starts to load the model, which can take minutes. */
  readonly onLoading?: () => void;
}

const SHARE_MS = 5000;

/** Asks a provider about its models. Nothing is fetched until a method is called. */
export function createModelSource(http: Http, options: ModelSourceOptions = {}): ModelSource {
  const { catalogUrl, publishesModels = true } = options;
  if (catalogUrl !== undefined && !(URL.canParse(catalogUrl) && /^https?:/i.test(catalogUrl))) {
    throw new WindlassError("invalid_config", "The catalog URL is not an http:// or https:// URL.", {
      hint: "For a catalog in a file, use model_catalog_json.",
    });
  }
  const catalogName = catalogUrl && publicUrl(new URL(catalogUrl));
  let shared: { readonly list: Promise<ModelList>; readonly at: number; readonly readers: Set<string> } | undefined;

  /** The methods of one start-up share one reply. A method that asks again gets a new one: the server may have changed. */
  function modelList(reader: keyof ModelSource, asking: Asking): Promise<ModelList> {
    if (!publishesModels) return Promise.resolve({});
    if (!shared || shared.readers.has(reader) || Date.now() - shared.at > SHARE_MS) {
      shared = { list: fetchModelList(http, `${http.baseUrl}/models`, asking), at: Date.now(), readers: new Set() };
    }
    shared.readers.add(reader);
    return shared.list;
  }

  async function recognise({ entries }: ModelList, { signal }: Asking): Promise<Server | undefined> {
    if (!entries?.length) return undefined;
    const { recogniseServer } = await import("./servers/recognise.ts");
    return recogniseServer(http, entries, signal);
  }

  return {
    id: catalogName ? `${http.baseUrl} ${catalogName}` : http.baseUrl,
    async fetchCatalog(asking) {
      const list = await (catalogUrl ? fetchModelList(http, catalogUrl, asking) : modelList("fetchCatalog", asking));
      if (list.notModified) return "not-modified";
      if (list.catalog) return { models: list.catalog, etag: list.etag, exclusive: catalogUrl !== undefined };
      if (!catalogName) return undefined;
      throw new WindlassError("not_found", `${catalogName} did not answer with a catalog.`, {
        hint: 'It must serve JSON of the form {"models": [...]}.',
      });
    },
    async describeModel(slug, asking: Asking) {
      const list = await modelList("describeModel", asking);
      if (list.catalog || list.notModified) return { server: "catalog server" };
      return (await recognise(list, asking))?.describe(slug, asking.onLoading);
    },
    async listModels(asking) {
      const list = await modelList("listModels", asking);
      if (list.catalog) return list.catalog.flatMap((entry) => asText(asObject(entry).slug) ?? []);
      return (await recognise(list, asking))?.list() ?? [];
    },
  };
}
