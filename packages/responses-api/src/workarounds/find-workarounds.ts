import type { ProviderCapabilities, WindlassError } from "@windlass/protocol";
import { hasImage } from "@windlass/protocol/internal";
import type { EncodedRequest } from "../request/encoder.ts";
import { refusedFields } from "./refused-fields.ts";

type Capability = keyof ProviderCapabilities;

/**
 * One change that gets a request past a server: a field or a schema keyword to leave out, a capability to turn on or
 * off, or sending no images. It is a string, so that it can be compared and stored as it is.
 */
export type Workaround = `field:${string}` | `keyword:${string}` | `${"on" | "off"}:${Capability}` | "images";

/** The server says that it does not take something, as opposed to finding fault with its value. */
const NOT_TAKEN =
  /unsupported|(not|n't|only) (\w+ )?(support|permit|allow|accept|enabled)|unknown|unrecogni[sz]ed|unexpected|\bextra\b|cannot find|invalid (param|argument|field)|must be verified/i;
const BAD_VALUE = /\bvalues?\b|one of|should be/i;

/** A refusal that matches `words` is answered by setting the capability to `to`. */
const CAPABILITY_RULES: readonly { words: RegExp; capability: Capability; to: boolean }[] = [
  {
    words: /reasoning_content.{0,60}(passed back|missing|required)|missing .?reasoning_content/i,
    capability: "reasoning_content",
    to: true,
  },
  { words: /missing a .?thought_signature/i, capability: "thought_signatures", to: true },
  { words: /tool call id was .{0,200}length of 9/i, capability: "short_call_ids", to: true },
  { words: /use .?max_completion_tokens.? instead/i, capability: "max_completion_tokens", to: true },
  {
    words: /(unsupported|unknown|unrecogni[sz]ed|extra).{0,60}max_completion_tokens|max_completion_tokens.{0,5} extra/i,
    capability: "max_completion_tokens",
    to: false,
  },
  { words: /adaptive|support the effort parameter/i, capability: "adaptive_thinking", to: false },
  { words: /['"`]developer['"`]|developer role|role:? developer/i, capability: "developer_role", to: false },
  { words: /['"`]custom['"`]|custom tools?|custom_tool_call/i, capability: "freeform_tools", to: false },
  { words: /['"`]namespace['"`]|namespace tools?/i, capability: "namespace_tools", to: false },
  { words: /\bweb_search\b/i, capability: "web_search", to: false },
];

const OWN_REASONING = /reasoning|thinking|cannot determine type of 'item'/i;

/** Keywords that only narrow what a schema accepts, or describe it. The model can call a tool without them. */
const KEYWORDS =
  /(?<![\w$.])(pattern|format|\$schema|\$id|(additional|pattern|unevaluated|min|max)Properties|propertyNames|(exclusiveM|m)(in|ax)imum|multipleOf|(min|max)(Length|Items)|uniqueItems|const|default|examples|title|deprecated)\b/gi;
/** llama.cpp turns schemas into a grammar, and does not say which keyword broke it. The likeliest come first. */
const GRAMMAR_KEYWORDS = [["pattern"], ["format", "minLength", "maxLength", "minItems", "maxItems"]];

function refusedKeywords({ body, target }: EncodedRequest, words: string): string[] {
  if (!/schema|grammar|function_declarations|\bparameters\.|initialize samplers/i.test(words)) return [];
  const isSent = (keyword: string): boolean =>
    body.includes(`"${keyword}":`) && !target.refusedKeywords?.includes(keyword);
  const named = (words.match(KEYWORDS) ?? []).map((word) => word.replace(/^./, (first) => first.toLowerCase()));
  const groups = /grammar|initialize samplers/i.test(words) ? [named, ...GRAMMAR_KEYWORDS] : [named];
  return groups.map((group) => [...new Set(group)].filter(isSent)).find((group) => group.length > 0) ?? [];
}

function blamesSetting({ request }: EncodedRequest, words: string): boolean {
  const values = [request.reasoningEffort, request.reasoningSummary, request.verbosity, request.serviceTier];
  return BAD_VALUE.test(words) && values.some((value) => value && words.split(/[^\w-]+/).includes(value));
}

/** What to change so that a refused request may pass, or nothing when no change to its form can help. */
export function findWorkarounds(error: WindlassError, sent: EncodedRequest): Workaround[] {
  const { code, retryable, message, details: { refused, param, url = "" } = {} } = error;
  const { request, target } = sent;
  const { capabilities } = target;
  if (refused === "role_order") return ["on:alternating_roles"];
  if (refused === "images") {
    return request.input.some(hasImage) && request.model.input_modalities.includes("image") ? ["images"] : [];
  }
  if (refused || retryable || (code !== "invalid_request" && code !== "server_error")) return [];

  // The address and the model's name may hold any word, such as "thinking".
  const said = message
    .replace(url, "")
    .split(/([\s'"`=,]+)/)
    .filter((word) => word !== request.model.slug);
  const words = `${said.join("")} ${param ? `'${param}'` : ""}`;
  const rule = CAPABILITY_RULES.find((one) => capabilities[one.capability] !== one.to && one.words.test(words));
  if (rule) return [`${rule.to ? "on" : "off"}:${rule.capability}`];
  const keywords = refusedKeywords(sent, words);
  if (keywords.length > 0) return keywords.map((keyword) => `keyword:${keyword}` as const);
  if (blamesSetting(sent, words)) return [];
  const fields = NOT_TAKEN.test(words) ? refusedFields(sent, words) : [];
  if (fields.length > 0) return fields.map((field) => `field:${field}` as const);
  const replayed = request.input.some((item) => item.type === "reasoning" && item.origin === target.origin);
  return replayed && capabilities.raw_reasoning && OWN_REASONING.test(words) ? ["off:raw_reasoning"] : [];
}
