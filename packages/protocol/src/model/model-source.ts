import type { InputModality } from "./model-info.ts";

/** What a server reports about a model that it serves. An absent field is unknown. */
export interface ServedModelFacts {
  /** The kind of server that answered, such as `llama.cpp`. */
  readonly server: string;
  /** Set by a gateway, whose facts last. Any other server can be restarted with a smaller window at any moment. */
  readonly cacheable?: boolean;
  /** The window as served, not as trained. */
  readonly context_window?: number;
  readonly input_modalities?: readonly InputModality[];
  readonly supports_tools?: boolean;
  readonly supports_parallel_tool_calls?: boolean;
  /** The efforts that the server takes. Empty when the model does not reason. */
  readonly reasoning_efforts?: readonly string[];
}

/** A catalog as a server sent it. Its entries are not checked yet. */
export interface RemoteCatalog {
  readonly models: readonly unknown[];
  readonly etag?: string;
  /** Whether it replaces the bundled catalog instead of adding to it. */
  readonly exclusive?: boolean;
}

/** Where a models manager gets remote facts. Any method may reject; the manager then goes on without. */
export interface ModelSource {
  /** Names the provider in caches. It holds no secret. */
  readonly id: string;
  /** Resolves to undefined when the provider has no catalog. */
  fetchCatalog(options: { etag?: string; signal: AbortSignal }): Promise<RemoteCatalog | "not-modified" | undefined>;
  /** Calls `onLoading` when the server starts to load the model, which earns the look-up more time. */
  describeModel(
    slug: string,
    options: { signal: AbortSignal; onLoading?: () => void },
  ): Promise<ServedModelFacts | undefined>;
  /** The slugs that the server offers. */
  listModels(options: { signal: AbortSignal }): Promise<readonly string[]>;
}
