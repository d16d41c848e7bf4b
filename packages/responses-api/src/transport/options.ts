import { type Environment, WindlassError } from "@windlass/protocol";
import { MAX_TIMER_MS } from "@windlass/protocol/internal";

/** A program that prints a bearer token. It runs without a shell. */
export interface AuthCommand {
  readonly command: string;
  readonly args?: readonly string[];
}

/** Where a provider is, and how to reach it. */
export interface HttpOptions {
  /** The URL that the wire's path, such as `/responses`, is added to. Default: OpenAI's. */
  readonly baseUrl?: string;
  /** Sent as a bearer token. */
  readonly apiKey?: string;
  /** Gives the token instead of `apiKey`. It runs before the first request, and again when the token is refused. */
  readonly authCommand?: AuthCommand;
  readonly headers?: Readonly<Record<string, string>>;
  readonly queryParams?: Readonly<Record<string, string>>;
  /** Read for proxy and CA variables, and given to `authCommand`. */
  readonly env?: Environment;
  /** How long the server may stay silent, before its headers or after. Default: 10 minutes. */
  readonly idleTimeoutMs?: number;
  /** How long connecting may take, proxy and TLS included. Default: 15 seconds. */
  readonly connectTimeoutMs?: number;
}

/** Checks a timeout, and keeps it within what a timer can count. */
export function checkedTimeout(name: string, value: number): number {
  if (!(value > 0)) throw new WindlassError("invalid_config", `${name} must be more than 0, but is ${value}.`);
  return Math.min(value, MAX_TIMER_MS);
}

/** Checks a base URL. It also takes the URL of the endpoint itself, which is what some consoles show. */
export function parseBaseUrl(baseUrl = "https://api.openai.com/v1"): URL {
  const url = URL.canParse(baseUrl) ? new URL(baseUrl) : undefined;
  // The text is not repeated: it may be a key that was pasted in the wrong place.
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new WindlassError("invalid_config", "The base URL is not an http:// or https:// URL.", {
      hint: "Write it like http://localhost:11434/v1.",
    });
  }
  if (url.username || url.password) {
    throw new WindlassError("invalid_config", `The base URL ${publicUrl(url)} holds a user name or password.`, {
      hint: "Pass them in an Authorization header instead.",
    });
  }
  url.pathname = url.pathname.replace(/(\/(responses|chat\/completions|messages))?\/*$/, "");
  return url;
}

/** A URL that is safe to show or store: no credentials, query or final slash. */
export function publicUrl(url: URL): string {
  return url.origin + url.pathname.replace(/\/$/, "");
}
