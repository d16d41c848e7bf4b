import { WindlassError } from "@windlass/protocol";
import { secretsIn } from "@windlass/protocol/internal";
import { createTokenFetcher } from "./auth-command.ts";
import type { HttpOptions } from "./options.ts";

/** Header values by lower-case name. */
export type Headers = Readonly<Record<string, string>>;

/** What identifies the user to the provider. */
export interface Credentials {
  /** The headers of every request, unless a command gives the token. */
  readonly fixed: Headers | undefined;
  /** The configured headers and the token. */
  headers(signal: AbortSignal): Promise<Headers>;
  /** Forgets the token in refused headers. */
  expire(refused: Headers): void;
  /** Every secret value. It is the same array until one changes. */
  secrets(): readonly string[];
}

const FRAMING_HEADER = /^(connection|content-length|expect|keep-alive|transfer-encoding|upgrade)$/;

/** Checks headers and lower-cases their names. An error names the header, never its value. */
export function checkedHeaders(headers: Headers = {}): Record<string, string> {
  const checked: Record<string, string> = {};
  for (const [given, raw] of Object.entries(headers)) {
    const name = given.toLowerCase();
    const value = raw.trim();
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || FRAMING_HEADER.test(name)) {
      throw new WindlassError("invalid_config", `A header cannot be named "${/^[\w-]*/.exec(given)?.[0]}…".`, {
        hint: "Use letters, digits and dashes, and leave the headers that frame a request to Windlass.",
      });
    }
    if (!/^[\t -~]*$/.test(value)) {
      throw new WindlassError("invalid_config", `The ${name} header holds a line break or a non-ASCII character.`, {
        hint: "Check how the key or value was pasted.",
      });
    }
    checked[name] = value;
  }
  return checked;
}

function secretsSent(headers: Headers, query: URLSearchParams): string[] {
  // Azure Functions take their key in the query parameter `code`.
  const values = [...Object.entries(headers), ...query].flatMap(([name, value]) =>
    name === "code" ? value : secretsIn(name, value).slice(-1),
  );
  return values.flatMap((value) => [value, new URLSearchParams({ value }).toString().slice("value=".length)]);
}

/** Checks the key and headers. Nothing runs until the first request. */
export function createCredentials(options: HttpOptions, query: URLSearchParams): Credentials {
  const key = options.apiKey?.trim();
  if (key && options.authCommand) {
    throw new WindlassError("invalid_config", "A provider cannot have both a key and an auth command.", {
      hint: "Remove one of them.",
    });
  }
  const fixed = checkedHeaders({ ...(key && { authorization: `Bearer ${key}` }), ...options.headers });
  const fetchToken = options.authCommand && createTokenFetcher(options.authCommand, options.env);
  let current: Headers | undefined;
  let secrets: readonly string[] = [...new Set([key ?? "", ...secretsSent(fixed, query)])].filter(Boolean);
  return {
    fixed: fetchToken ? undefined : fixed,
    async headers(signal) {
      if (current || !fetchToken) return current ?? fixed;
      const token = await fetchToken(signal);
      // Earlier tokens stay listed, since one that was refused here may still be good elsewhere.
      if (!secrets.includes(token)) secrets = [...secrets, token];
      current ??= { ...fixed, authorization: `Bearer ${token}` };
      return current;
    },
    expire(refused) {
      if (current === refused) current = undefined;
    },
    secrets: () => secrets,
  };
}
