import { type ErrorCode, type ErrorDetails, WindlassError } from "@windlass/protocol";
import { asCount, asText, defined } from "../json.ts";
import { readOverflow } from "./overflow.ts";
import { retryAfterMs } from "./rate-limits.ts";
import { cleanText, errorObject, explanation } from "./server-words.ts";

/** Where a response came from, for its errors. */
export interface ResponseSource {
  /** Without credentials or a query. */
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Values that no error may hold. */
  readonly secrets?: readonly string[];
  /** When the response began, in milliseconds since the epoch. */
  readonly receivedAt?: number;
}

interface Verdict {
  readonly code: ErrorCode;
  readonly hint: string;
  readonly retryable?: boolean;
}

const SHOWN_LENGTH = 500;
const QUOTA = /insufficient_quota|usage_limit_reached|usage_not_included|billing|budget_exceeded|insufficient_credits/;
const QUOTA_WORDS = /exceeded your current quota|credit balance is too low|budget has been exceeded/i;
const REASONING_WORDS =
  /encrypted[ _]content|remove reasoning items|of type .reasoning. was provided without|required .reasoning. item|id .rs_\w+. not found|invalid .?signature.? in .?thinking/i;
const REFUSAL = /invalid_|_policy|content_filter|unsupported|bad_request/;
/** Some local servers answer 500 to a request that they will never take. */
const HOPELESS_WORDS = /template|jinja|failed to parse tool call arguments|is not supported|does not support/i;

const ROLE_ORDER_WORDS =
  /roles? (must|should) alternate|must alternate between|expected last role|unexpected role .user. after role/i;
const IMAGE_WORDS = /\bimages?\b|image_url|input_image|multi-?modal|mmproj/i;

/** The part of a request that a refusal blames, where the conversation can go on without it. */
function refusedPart(status: number | undefined, code: ErrorCode, words: string): ErrorDetails["refused"] {
  if (ROLE_ORDER_WORDS.test(words)) return "role_order";
  const aboutRequest = code === "invalid_request" || code === "not_found" || status === 500;
  return aboutRequest && IMAGE_WORDS.test(words) ? "images" : undefined;
}

const OVERFLOW: Verdict = {
  code: "context_overflow",
  hint: "Shorten the input or compact the conversation, or serve the model with a larger context window.",
};

function judge(status: number | undefined, codes: string, words: string): Verdict {
  if (status === 402 || QUOTA.test(codes) || QUOTA_WORDS.test(words)) {
    return { code: "quota", hint: "Check the plan, credit and limits of the account at the provider." };
  }
  if (status === 401 || status === 403 || /invalid_api_key|authentication|permission_(denied|error)/.test(codes)) {
    return { code: "auth", hint: "Check that the key is set, is for this provider, and may use this model." };
  }
  if (status === 413) return OVERFLOW;
  if (status === 429 || /rate_limit|too_many_requests/.test(codes)) {
    return {
      code: "rate_limited",
      retryable: true,
      hint: "Wait and try again, or ask the provider for higher limits.",
    };
  }
  if (/encrypted_content/.test(codes) || REASONING_WORDS.test(words)) {
    return { code: "reasoning_refused", hint: "Send the conversation again without its reasoning items." };
  }
  if (status === 404 || status === 405 || status === 501 || /model_not_found/.test(codes)) {
    const hint = /model|deployment/i.test(codes + words)
      ? "Check the model's name, and that this server offers it."
      : "Check the base URL, which usually ends in /v1, and that the server has the Responses API (/responses).";
    return { code: "not_found", hint };
  }
  if (status !== undefined && status >= 300 && status < 400) {
    return { code: "invalid_config", hint: "Redirects are not followed. Set the base URL to the final address." };
  }
  if (status === 407) return { code: "connection", hint: "Put the proxy's user name and password in its URL." };
  if (status === 408) return { code: "timeout", retryable: true, hint: "Try again." };
  if (status === undefined ? REFUSAL.test(codes) : status < 500) {
    const hint = "If the server refuses a field or a kind of tool, turn that off in the provider's capabilities.";
    return { code: "invalid_request", hint };
  }
  if (HOPELESS_WORDS.test(words)) {
    return { code: "server_error", hint: "Check the server's log, and that the model's chat template takes tools." };
  }
  return { code: "server_error", retryable: true, hint: "Try again later, or check the server's log or status page." };
}

/** The id under which the provider knows a request. */
function requestIdOf({ headers = {}, secrets = [] }: ResponseSource): string | undefined {
  const id = headers["x-request-id"] ?? headers["request-id"] ?? headers["apim-request-id"] ?? headers["cf-ray"];
  return id && cleanText(id, secrets).slice(0, 100);
}

/** Explains a refusal: the body of an HTTP error, or, with no status, a failure inside a stream. */
export function serverError(payload: unknown, source: ResponseSource, httpStatus?: number): WindlassError {
  const { url, headers = {}, secrets = [] } = source;
  const error = errorObject(payload);
  const status = httpStatus ?? [error.status, error.code].map(asCount).find((n) => n && n >= 400 && n < 600);
  const names = [error.error_type, error.code, error.type].flatMap((name) => asText(name) ?? []);
  const codes = cleanText(names.filter((name) => name !== "error").join(" "), secrets);
  const moved = headers.location && `Moved to ${headers.location.replace(/[?#].*/, "")}`;
  const words = cleanText(moved || explanation(payload), secrets);
  // A limit on tokens a minute can be worded like a limit on length, and must not be learnt as the window.
  const overflow = status === 429 ? undefined : readOverflow(error, codes, words);
  const { code, hint, retryable } = overflow ? OVERFLOW : judge(status, codes, words);

  const refused = refusedPart(status, code, words);
  const requestId = requestIdOf(source);
  const serverCode = codes.split(" ")[0]?.slice(0, 100) || undefined;
  const shown = words.length > SHOWN_LENGTH ? `${words.slice(0, SHOWN_LENGTH)}…` : words || serverCode;
  const what = status ? `answered ${status}` : "reported a failure";
  const message = `${url} ${what}${shown ? `: ${shown}` : "."}${requestId ? ` (request ${requestId})` : ""}`;
  const wait = retryAfterMs(headers, words, source.receivedAt);
  const details = defined({ status, url, requestId, serverCode, retryAfterMs: wait, refused, ...overflow });
  return new WindlassError(code, message, { retryable: retryable && !refused, hint, details });
}

/** An error of Windlass's own finding about a response, with the response's URL and request id. */
export function responseError({ code, ...options }: Verdict, message: string, source: ResponseSource): WindlassError {
  const details = defined({ url: source.url, requestId: requestIdOf(source) });
  return new WindlassError(code, cleanText(message, source.secrets ?? []), { ...options, details });
}

/** The error for a response that breaks the protocol. Asking again may give a sound one. */
export function malformedError(problem: string, source: ResponseSource): WindlassError {
  const hint = "Try again. If it keeps happening, the server or a proxy is breaking the Responses protocol.";
  return responseError({ code: "malformed_stream", retryable: true, hint }, `${source.url} sent ${problem}.`, source);
}
