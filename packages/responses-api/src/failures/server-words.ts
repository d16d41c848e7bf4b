import { createSecretMask } from "@windlass/protocol";
import { asObject, asObjects, asText, isObject, type JsonObject, MASKED } from "@windlass/protocol/internal";

/** Enough for every explanation seen, with room for a gateway's wrapping. */
const MAX_LENGTH = 4000;

/** The error object inside a reply or an event, whether it is flat or nested. */
export function errorObject(payload: unknown): JsonObject {
  const outer = asObject(Array.isArray(payload) ? payload[0] : payload);
  return isObject(outer.error) ? { ...outer, type: undefined, ...outer.error } : outer;
}

function pageText(html: string): string {
  return html.replace(/<(script|style)\b[\s\S]*?(<\/\1>|$)/gi, " ").replace(/<[^<>]*>/g, " ");
}

/** What the server said, in whichever field it used. Only the explanation is taken, never an echo of the request. */
export function explanation(payload: unknown): string {
  if (typeof payload === "string") return /^\s*</.test(payload) ? pageText(payload) : payload;
  const error = errorObject(payload);
  const problems = asObjects(error.detail).map(({ loc, msg }) => `${[loc].flat().join(".")}: ${msg}`);
  const said = asText(error.message) ?? asText(error.error) ?? asText(error.detail) ?? problems.join("; ");
  // OpenRouter says only that the provider failed, and keeps that provider's reply aside.
  return [said, asText(asObject(error.metadata).raw)].filter(Boolean).join(" ");
}

/** Makes a server's text fit to show: one line, no control characters, no secret. */
export function cleanText(text: string, secrets: readonly string[]): string {
  // The common mask spares short values as placeholders. One with a digit in it is more likely a home-made key.
  const short = secrets.filter((secret) => secret.length > 5 && /\d/.test(secret));
  const masked = short.reduce((rest, secret) => rest.replaceAll(secret, MASKED), createSecretMask(secrets).text(text));
  return masked
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .slice(0, MAX_LENGTH);
}
