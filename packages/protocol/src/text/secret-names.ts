/** Some words also count at the end of a longer one, as in `PGPASSWORD`, `AUTHTOKEN` and `STRIPEKEY`. */
const SECRET_WORD =
  /^(secrets|tokens|credentials?|auth|authorization|cookie|pat|pass|sig|signature)$|(password|passwd|passphrase|secret|token|keys?)$/;
/** Ordinary words that end in `key`. */
const ORDINARY_WORD = /(monkey|donkey|turkey|hockey|jockey|whiskey|hotkey)s?$/;
/** With one of these words, `tokens` is an amount of text, as in `MAX_OUTPUT_TOKENS`. */
const AMOUNT_WORD = /^(max|min|num|n|total|limit|budget|per|input|output|context|prompt|completion)$/;
/** A name that ends in one of these says where a secret is or what it is called, as `SSH_KEY_PATH` does. */
const POINTER_WORD = /^(path|file|dir|sock|url|uri|endpoint|name|backend|provider|type|prefix|header|domain)$/;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/@]+)@/;

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter(Boolean);
}

/** Whether the name of a variable, header, flag or query parameter speaks of a secret. Only whole words count. */
export function isSecretName(name: string): boolean {
  // OpenTelemetry takes a collector's key in a list of headers.
  if (/^OTEL_\w+_HEADERS$/.test(name)) return true;
  const words = wordsOf(name);
  return words.some((word, at) => {
    if (word === "tokens" && words.some((other) => AMOUNT_WORD.test(other))) return false;
    // `PWD` alone is the working folder.
    return word === "pwd" ? at > 0 : SECRET_WORD.test(word) && !ORDINARY_WORD.test(word);
  });
}

/** The secrets in a named value: the value itself if its name says so, and otherwise those that a URL carries. */
export function secretsIn(name: string, value: string): string[] {
  if (value === "") return [];
  if (isSecretName(name) && !POINTER_WORD.test(wordsOf(name).at(-1) ?? "")) {
    return [...new Set([value, value.replace(/^(bearer|basic|token) +/i, "")])];
  }
  if (!value.includes("://")) return [];
  const query = URL.canParse(value) ? [...new URL(value).searchParams] : [];
  return [...(URL_PASSWORD.exec(value)?.slice(1) ?? []), ...query.flatMap(([key, text]) => secretsIn(key, text))];
}

/** A URL without its user name and password. */
export function withoutUrlPassword(value: string): string {
  return value.replace(URL_PASSWORD, "://");
}
