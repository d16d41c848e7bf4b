import type { ErrorDetails } from "@windlass/protocol";
import { asCount, defined, type JsonObject } from "@windlass/protocol/internal";

const CODE = /context_length_exceeded|exceed_context_size|max_prompt_tokens_exceeded|context_window_exceeded/;

const WORDS = [
  /ContextWindowExceeded|exceeds? (the )?max_model_len|maximum (context|prompt|model) length/i,
  /(exceeds?|exceeded|longer than|greater than|larger than|too large for)\b.{0,40}\bcontext[ _-](window|length|size|limit)/i,
  /context[ _-](window|length|size) (limit )?(has been |was |is )?exceeded|context length of only/i,
  /(prompt|input) (is )?too long|reduce the length of the messages/i,
  /(input|prompt) tokens? (count )?.{0,20}exceeds? the (configured |maximum )?(limit|number)/i,
  /(input|prompt) (length|tokens).{0,30}\bexceeds? (the )?(model|maximum|max\b|limit)/i,
  /exceeds (the )?maximum allowed input length|exceeded model token limit|context window exceeds limit/i,
  /range of input length should be|prompt exceeds max length|too many (input|total text) (tokens|bytes)/i,
  /`inputs`(?: tokens \+ `max_new_tokens` must be| must have less than)|configured context size is/i,
];

const WINDOW = [
  /(?:maximum (?:context|prompt|model) length|max_model_len|configured limit|exceeds the limit)(?: is| of|:)? \(?(\d+)/i,
  /context (?:size|length|window)(?: of only| of| is)? \(?(\d+)/i,
  /(?:n_ctx: ?|Max Input Tokens=|tokens allowed \(?)(\d+)/i,
  /\b(\d+) maximum/i,
  /(?:model maximum|maximum allowed (?:input )?length(?: of)?|model token limit:|while limit is|must be <=|less than) \(?(\d+)/i,
  /(?:context limit: \d+ \+ \d+ > |input length should be \[1, )(\d+)/i,
];

const PROMPT = [
  /\b(\d+) in (?:the messages|your prompt)/i,
  /(?:resulted in|requested(?: about)?|request (?:has|contains)|prompt contains(?: at least)?|keep the first) (\d{2,})\b(?! output)/i,
  /(?:prompt length|token count(?: of)?|too long:|n_keep:) \(?(\d+)/i,
  /(?:(?:request|input|prompt) \((?:length )?|Got=)(\d+)/i,
  /(?:prompt tokens|input length|context limit:|requested:|current length is|given:|prompt has) \(?(\d+)/i,
];

function firstNumber(patterns: readonly RegExp[], words: string): number | undefined {
  for (const pattern of patterns) {
    const found = Number(pattern.exec(words)?.[1]);
    if (found > 0) return found;
  }
  return undefined;
}

/** Recognises a refusal for length, in any server's wording, and reads the sizes that it states. */
export function readOverflow(error: JsonObject, codes: string, words: string): ErrorDetails | undefined {
  if (!CODE.test(codes) && !WORDS.some((pattern) => pattern.test(words))) return undefined;
  const plain = words.replace(/(?<=\d),(?=\d{3}\b)/g, "");
  return defined({
    contextWindow: asCount(error.n_ctx) || firstNumber(WINDOW, plain),
    promptTokens: asCount(error.n_prompt_tokens) || firstNumber(PROMPT, plain),
  });
}

/** Recognises a request that is larger than a whole rate limit. Waiting cannot help it, but a shorter one can pass. */
export function readRequestLimit(words: string): ErrorDetails | undefined {
  const [, limit, requested] = /\bLimit:? (\d+), (?:Used:? \d+, )?Requested:? ~?(\d+)/i.exec(words)?.map(Number) ?? [];
  if (!limit || !requested || requested <= limit || !/token|TPM/i.test(words)) return undefined;
  return { requestLimit: limit, promptTokens: requested };
}
