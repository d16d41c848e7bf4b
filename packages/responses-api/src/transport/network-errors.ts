import { isWindlassError, WindlassError } from "@windlass/protocol";
import { asObject, asText, errorMessage } from "@windlass/protocol/internal";

/** Nothing answers at the address. */
export const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND)$/;
/** The peer closed a socket that was open. */
export const HUNG_UP = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/;
const TLS_FAILURE = /CERT|^ERR_SSL_|^ERR_TLS_|UNABLE_TO_|^EPROTO$/;

/** The system's or undici's code behind a {@link networkError}. */
export function networkCode(error: unknown): string {
  return asText(asObject(asObject(error).cause).code) ?? "";
}

/** Explains a socket's failure. The cause is a copy, because undici's errors can hold what the server sent. */
export function networkError(error: unknown, url: string, answered: boolean): WindlassError {
  if (isWindlassError(error)) return error;
  const code = asText(asObject(error).code) ?? "";
  const words = (errorMessage(error) || code).trim();
  const options = { details: { url }, cause: Object.assign(new Error(words), { code }) };
  if (answered) {
    const hint = "Try again. If it keeps happening, look for a proxy that cuts long responses.";
    const message = `The connection to ${url} broke during the response: ${words}`;
    return new WindlassError("stream_interrupted", message, { ...options, retryable: true, hint });
  }
  const tls = TLS_FAILURE.test(code);
  return new WindlassError("connection", `Could not reach ${url}: ${words}`, {
    ...options,
    retryable: !tls,
    hint: tls
      ? "Check that the server speaks https. For a private certificate authority, name its file in SSL_CERT_FILE."
      : "Check that the server is running, and that the base URL and any proxy variables are right.",
  });
}

/** The error for a server that stayed silent, while connecting or later. */
export function timeoutError(url: string, ms: number, connected: boolean): WindlassError {
  const seconds = `${ms / 1000} s`;
  const message = connected ? `${url} sent nothing for ${seconds}.` : `Could not connect to ${url} in ${seconds}.`;
  const hint = connected
    ? "For a slow model, raise the provider's stream_idle_timeout_ms (idleTimeoutMs in the library)."
    : "Check the base URL, the network and any proxy variables.";
  return new WindlassError("timeout", message, { retryable: true, hint, details: { url } });
}
