import { type Environment, WindlassError } from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import { createHttp } from "../transport/http.ts";
import { fetchModelList } from "./model-list.ts";
import type { LocalServerKind } from "./servers/server.ts";

export type { LocalServerKind };

/** A model server that is running on this machine. */
export interface LocalServer {
  readonly kind: LocalServerKind;
  readonly baseUrl: string;
  /** The slugs that it offers, the likeliest choice first. It may have none yet. */
  readonly models: readonly string[];
}

/** What {@link findLocalServer} takes. */
export interface FindLocalServerOptions {
  readonly only?: LocalServerKind;
  /** Read for `OLLAMA_HOST`, and for proxy and CA variables. */
  readonly env?: Environment;
  readonly signal?: AbortSignal;
  /** The base URLs to try, in order of preference, instead of the servers' default ones. */
  readonly candidates?: readonly string[];
}

const SILENCE_MS = 3000;

/** Reads `OLLAMA_HOST` as Ollama does: scheme, host and port are each optional. */
function ollamaBaseUrl(setting = ""): string {
  const text = setting.trim().replace(/^["']|["']$/g, "");
  const hasScheme = text.includes("://");
  const address = (text || "127.0.0.1")
    .replace(/^:(?=\d+$)/, "127.0.0.1:")
    .replace(/^[\da-f]*:[\da-f]*:[\da-f:]*$/i, "[$&]");
  const whole = hasScheme ? text : `http://${address}`;
  if (!URL.canParse(whole) || !/^https?:/i.test(whole)) {
    throw new WindlassError("invalid_config", "OLLAMA_HOST is not a host or an http(s) URL.", {
      hint: "Write it like 127.0.0.1:11434.",
    });
  }
  const url = new URL(whole);
  if (!hasScheme && !/:\d+(\/|$)/.test(address)) url.port = "11434";
  // These are addresses to listen on, not to call.
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  if (url.hostname === "[::]") url.hostname = "[::1]";
  return `${url.origin}${url.pathname.replace(/(\/v1)?\/*$/, "")}/v1`;
}

/** Where the servers listen unless told otherwise, in order of preference. */
export function defaultCandidates({ only, env }: FindLocalServerOptions): string[] {
  const wanted = (kind: LocalServerKind): boolean => !only || only === kind;
  return [
    ...(wanted("ollama") ? [ollamaBaseUrl(env?.OLLAMA_HOST)] : []),
    ...(wanted("llamacpp") ? ["http://127.0.0.1:8080/v1"] : []),
    ...(wanted("lmstudio") ? ["http://127.0.0.1:1234/v1"] : []),
  ];
}

async function inspect(baseUrl: string, signal: AbortSignal, env?: Environment): Promise<LocalServer | undefined> {
  const http = createHttp({ baseUrl, env, connectTimeoutMs: SILENCE_MS, idleTimeoutMs: SILENCE_MS });
  try {
    const { entries } = await fetchModelList(http, `${http.baseUrl}/models`, { signal });
    if (!entries) return undefined;
    const { recogniseServer } = await import("./servers/recognise.ts");
    const server = await recogniseServer(http, entries, signal);
    return server.local && { kind: server.local, baseUrl: http.baseUrl, models: await server.list() };
  } catch {
    // Nothing listens there, or something else does.
    return undefined;
  } finally {
    http.close();
  }
}

/**
 * Finds a running Ollama, llama.cpp or LM Studio by what it answers, not by its port. A server that has models is
 * preferred. No key is sent.
 */
export async function findLocalServer(options: FindLocalServerOptions = {}): Promise<LocalServer | undefined> {
  const { only, env, signal, candidates = defaultCandidates(options) } = options;
  const done = new AbortController();
  const until = AbortSignal.any(signal ? [signal, done.signal] : [done.signal]);
  const inspections = candidates.map((baseUrl) => inspect(baseUrl, until, env));
  // A bad candidate rejects in its turn below, not as an unhandled rejection before it.
  const settled = Promise.allSettled(inspections);
  try {
    let empty: LocalServer | undefined;
    for (const inspection of inspections) {
      const server = await inspection;
      if (signal?.aborted) throw abortError(signal);
      if (!server || (only && server.kind !== only)) continue;
      if (server.models.length > 0) return server;
      empty ??= server;
    }
    return empty;
  } finally {
    done.abort();
    await settled;
  }
}
