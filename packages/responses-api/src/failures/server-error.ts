import { type ErrorCode, type ErrorDetails, WindlassError } from "@windlass/protocol";
import { asCount, asText, defined } from "@windlass/protocol/internal";
import { readOverflow, readRequestLimit } from "./overflow.ts";
import { retryAfterMs, untilReset } from "./rate-limits.ts";
import { refusedPart } from "./refused-part.ts";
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
const QUOTA_WORDS =
  /exceeded your current quota|credit balance is too low|insufficient balance|budget has been exceeded/i;
const AUTH = /invalid_api_key|authentication|permission_(denied|error)/;
/** Gemini and xAI answer a wrong key with 400. */
const AUTH_WORDS = /API key (not valid|expired)|incorrect API key|pass a valid API key/i;
const REASONING_WORDS =
  /encrypted[ _]content|remove reasoning items|of type .reasoning. was provided without|required .reasoning. item|id .rs_\w+. not found|invalid .?signature.? in .?thinking|thinking.{0,80}cannot be modified|corrupted thought signature|thought signature is not valid/i;
const REFUSAL = /invalid_|_policy|content_filter|unsupported|bad_request/;
const UNSUPPORTED_WORDS = /unsupported|not supported|(unknown|unrecognized) (field|parameter|request argument|tool)/i;
/** Some local servers answer 500 to a request that they will never take. */
const HOPELESS_WORDS =
  /template|jinja|grammar|schema conversion|failed to parse tool call arguments|is not supported|does not support/i;
/** The server could not read a call that the model wrote. Another sample is usually sound. */
const BAD_SAMPLE = /tool_use_failed|output_parse_failed|malformed_function_call/i;

const OVERFLOW: Verdict = {
  code: "context_overflow",
  hint: "Shorten the input or compact the conversation, or serve the model with a larger context window.",
};

const OVER_RATE_LIMIT: Verdict = {
  code: "context_overflow",
  hint: "The request is larger than the account's limit for a whole minute. Shorten it, or ask for a higher limit.",
};

const REFUSED_HINTS: Readonly<Record<NonNullable<ErrorDetails["refused"]>, string>> = {
  content: "The provider's content filter objects to some text in the request. Reword it or leave it out.",
  image: "Make the image smaller, or convert it to PNG or JPEG.",
  images: "Choose a model that reads images, or leave them out.",
  role_order: "Set requires_alternating_roles = true for this model.",
};

function judge(status: number | undefined, codes: string, words: string): Verdict {
  if (BAD_SAMPLE.test(codes)) {
    return {
      code: "server_error",
      retryable: true,
      hint: "The model wrote a broken call. Try again, or choose another model.",
    };
  }
  // Gemini words its limits for a minute like a spent quota, but says when to come back.
  const passing = status === 429 && /retry in \d/i.test(words);
  if (status === 402 || QUOTA.test(codes) || (QUOTA_WORDS.test(words) && !passing)) {
    return { code: "quota", hint: "Check the plan, credit and limits of the account at the provider." };
  }
  if (status === 401 || status === 403 || AUTH.test(codes) || AUTH_WORDS.test(words)) {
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
      ? "Check the model's name, and that this server offers it. Ollama needs `ollama pull NAME` first."
      : "Check the base URL, which usually ends in /v1. If the server has another API, choose it with --wire chat, " +
        "--wire messages or --wire responses (wire_api in config.toml, or the option wire).";
    return { code: "not_found", hint };
  }
  if (status !== undefined && status >= 300 && status < 400) {
    return { code: "invalid_config", hint: "Redirects are not followed. Set the base URL to the final address." };
  }
  if (status === 407) return { code: "connection", hint: "Put the proxy's user name and password in its URL." };
  if (status === 408) return { code: "timeout", retryable: true, hint: "Try again." };
  if (status === undefined ? REFUSAL.test(codes) : status < 500) {
    const hint = UNSUPPORTED_WORDS.test(words)
      ? "Change the setting that the server names, or turn that feature off in the provider's capabilities."
      : "Sending the same request again will not help. The server's message or its log gives the reason.";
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
  const limit = readRequestLimit(words);
  const refused = overflow || limit ? undefined : refusedPart(status, codes, words);
  let verdict = limit ? OVER_RATE_LIMIT : overflow ? OVERFLOW : judge(status, codes, words);
  if (refused) verdict = { code: "invalid_request", hint: REFUSED_HINTS[refused] };
  const { code, hint, retryable } = verdict;

  const requestId = requestIdOf(source);
  const serverCode = codes.split(" ")[0]?.slice(0, 100) || undefined;
  const shown = words.length > SHOWN_LENGTH ? `${words.slice(0, SHOWN_LENGTH)}…` : words || serverCode;
  const what = status ? `answered ${status}` : "reported a failure";
  const message = `${url} ${what}${shown ? `: ${shown}` : "."}${requestId ? ` (request ${requestId})` : ""}`;
  const wait =
    retryAfterMs(headers, words, source.receivedAt) ??
    (code === "rate_limited" ? untilReset(headers, source.receivedAt) : undefined);
  const param = asText(error.param) && cleanText(String(error.param), secrets).slice(0, 100);
  const details = defined({
    status,
    url,
    requestId,
    serverCode,
    param,
    retryAfterMs: wait,
    refused,
    ...(limit ?? overflow),
  });
  return new WindlassError(code, message, { retryable, hint, details });
}

/** An error of Windlass's own finding about a response, with the response's URL and request id. */
export function responseError({ code, ...options }: Verdict, message: string, source: ResponseSource): WindlassError {
  const details = defined({ url: source.url, requestId: requestIdOf(source) });
  return new WindlassError(code, cleanText(message, source.secrets ?? []), { ...options, details });
}
