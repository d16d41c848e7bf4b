import type { InputModality, ModelPrices } from "./model-info.ts";

/** What a server reports about a model that it serves. An absent field is unknown. */
export interface ServedModelFacts {
  /** The kind of server that answered, such as `llama.cpp`. */
  readonly server: string;
  /** Set by a gateway, whose facts last. Any other server can be restarted with a smaller window at any moment. */
  readonly cacheable?: boolean;
  /** The window as served, not as trained. */
  readonly context_window?: number;
  readonly max_output_tokens?: number;
  /** The number of weights. */
  readonly parameter_count?: number;
  readonly prices?: ModelPrices;
  readonly input_modalities?: readonly InputModality[];
  readonly supports_tools?: boolean;
  readonly supports_parallel_tool_calls?: boolean;
  readonly supports_adaptive_thinking?: boolean;
  /** The efforts that the server takes. Empty when the model does not reason. */
  readonly reasoning_efforts?: readonly string[];
}

/** A catalog as a server sent it. Its entries are not checked yet. */
export interface RemoteCatalog {
  readonly models: readonly unknown[];
  readonly etag?: string;
  /** Whether it replaces the bundled catalog instead of adding to it. */
  readonly exclusive?: boolean;
  /** Set when the server would not say, as with a refused key. Such an answer is not cached. */
  readonly withheld?: boolean;
}

/** Where a client keeps, between processes, the changes that got its requests past a server's refusals. */
export interface WorkaroundStore {
  get(key: string): readonly string[] | undefined;
  set(key: string, workarounds: readonly string[]): void;
}

/** Where a models manager gets remote facts. Any method may reject; the manager then goes on without. */
export interface ModelSource {
  /** Names the provider in caches. It holds no secret. */
  readonly id: string;
  /** The provider's name in the price list, such as `anthropic`. Without it, list prices are not assumed. */
  readonly vendor?: string;
  /** A manager that has a cache folder calls this, so that the provider's client can keep what it learns there. */
  keepWorkaroundsIn?(store: WorkaroundStore): void;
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
