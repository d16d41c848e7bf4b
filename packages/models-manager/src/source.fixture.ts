import type { ModelSource } from "@windlass/protocol";

/** A source that knows nothing but what is given, and lists the calls it got. */
export function testSource(methods: Partial<ModelSource> = {}): ModelSource & { calls: string[] } {
  const calls: string[] = [];
  return {
    calls,
    id: methods.id ?? "http://127.0.0.1:1/v1",
    async fetchCatalog(options) {
      calls.push(options.etag ? `catalog ${options.etag}` : "catalog");
      return methods.fetchCatalog?.(options);
    },
    async describeModel(slug, options) {
      calls.push(`describe ${slug}`);
      return methods.describeModel?.(slug, options);
    },
    async listModels(options) {
      calls.push("list");
      return methods.listModels?.(options) ?? [];
    },
  };
}

/** A local server that reports this window for every model. */
export function serving(context_window: number): ModelSource {
  return testSource({ describeModel: async () => ({ server: "Ollama", context_window }) });
}
