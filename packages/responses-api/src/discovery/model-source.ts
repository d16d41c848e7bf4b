import { isWindlassError, type ModelSource, WindlassError } from "@windlass/protocol";
import { asObject, asText } from "@windlass/protocol/internal";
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
  /** The provider's name in the price list. */
  readonly vendor?: string;
  /** The wire's path. Models that a list offers only at other paths are left out. Default: `/responses`. */
  readonly path?: string;
}

interface Asking {
  readonly etag?: string;
  readonly signal: AbortSignal;
  /** Called when the server starts to load the model, which can take minutes. */
  readonly onLoading?: () => void;
}

const SHARE_MS = 5000;

/** Kept, since even a repeated `import()` costs more than the rest of opening a session. */
let recogniser: Promise<typeof import("./servers/recognise.ts")> | undefined;

/** Asks a provider about its models. Nothing is fetched until a method is called. */
export function createModelSource(http: Http, options: ModelSourceOptions = {}): ModelSource {
  const { catalogUrl, publishesModels = true, vendor, path = "/responses" } = options;
  if (catalogUrl !== undefined && !(URL.canParse(catalogUrl) && /^https?:/i.test(catalogUrl))) {
    throw new WindlassError("invalid_config", "The catalog URL is not an http:// or https:// URL.", {
      hint: "For a catalog in a file, use model_catalog_json.",
    });
  }
  const catalogName = catalogUrl && publicUrl(new URL(catalogUrl));
  const modelsUrl = `${http.baseUrl}/models`;
  let shared: { readonly list: Promise<ModelList>; readonly at: number; readonly readers: Set<string> } | undefined;

  /**
   * The methods of one start-up share one reply. A `reader` that asks again gets a new one, since the server may have
   * come back with another window.
   */
  function modelList(asking: Asking, reader?: "catalog" | "facts"): Promise<ModelList> {
    if (!publishesModels) return Promise.resolve({});
    if (!shared || (reader && shared.readers.has(reader)) || Date.now() - shared.at > SHARE_MS) {
      const list = fetchModelList(http, modelsUrl, asking).catch((error: unknown) => {
        // A request that its caller cancelled says nothing about the server.
        if (isWindlassError(error) && error.code === "cancelled") shared = undefined;
        throw error;
      });
      shared = { list, at: Date.now(), readers: new Set() };
    }
    if (reader) shared.readers.add(reader);
    return shared.list;
  }

  async function recognise({ entries }: ModelList, { signal }: Asking): Promise<Server | undefined> {
    if (!entries?.length) return undefined;
    recogniser ??= import("./servers/recognise.ts");
    const { recogniseServer } = await recogniser;
    return recogniseServer(http, entries, signal, path);
  }

  return {
    id: catalogName ? `${http.baseUrl} ${catalogName}` : http.baseUrl,
    vendor,
    async fetchCatalog(asking) {
      const list = await (catalogUrl ? fetchModelList(http, catalogUrl, asking) : modelList(asking, "catalog"));
      if (list.notModified) return "not-modified";
      if (list.catalog) return { models: list.catalog, etag: list.etag, exclusive: catalogUrl !== undefined };
      if (!catalogName) return list.withheld ? { models: [], withheld: true } : undefined;
      throw new WindlassError("not_found", `${catalogName} did not answer with a catalog.`, {
        hint: 'It must serve JSON of the form {"models": [...]}.',
      });
    },
    async describeModel(slug, asking: Asking) {
      const list = await modelList(asking, "facts");
      if (list.catalog || list.notModified) return { server: "catalog server", cacheable: true };
      const facts = await (await recognise(list, asking))?.describe(slug, asking.onLoading);
      // A hosted provider's facts are stable enough to cache. The built-in provider may point at any server, so its
      // vendor does not show that it is hosted.
      return facts && vendor && vendor !== "openai" ? { ...facts, cacheable: true } : facts;
    },
    async listModels(asking) {
      let list = await modelList(asking);
      if (list.notModified) list = await fetchModelList(http, modelsUrl, asking);
      if (list.catalog) return list.catalog.flatMap((entry) => asText(asObject(entry).slug) ?? []);
      return (await recognise(list, asking))?.list() ?? [];
    },
  };
}
