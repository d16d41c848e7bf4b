import { onTestFinished } from "vitest";
import { type ScriptedServerOptions, startScriptedServer } from "../testing/index.ts";
import { createHttp } from "../transport/http.ts";
import { createModelSource, type ModelSourceOptions } from "./model-source.ts";

export const asking = { signal: new AbortController().signal };

/** A source for this base URL, closed when the test ends. */
export function sourceAt(baseUrl: string, options?: ModelSourceOptions) {
  const http = createHttp({ baseUrl, apiKey: "made-up-key" });
  onTestFinished(http.close);
  return createModelSource(http, options);
}

/** A loopback server with these routes, and a source for it. */
export async function serve(routes: ScriptedServerOptions["routes"], options?: ModelSourceOptions) {
  const server = await startScriptedServer([], { routes });
  onTestFinished(server.close);
  const paths = () => server.otherRequests.map(({ path }) => path);
  return { server, paths, source: sourceAt(server.baseUrl, options) };
}

/** The route of a plain list. */
export function listing(...data: unknown[]) {
  return { "GET /v1/models": { body: { object: "list", data } } };
}
