// These patterns match only an event that holds a piece of text and nothing else of interest. Any other is parsed.

import { PLAIN, TEXT } from "@windlass/protocol/internal";

const OF_CHUNK = `"(?:id|object|created|model|system_fingerprint|service_tier|provider|obfuscation)":(?:"${PLAIN}"|\\d+|null)|"usage":null`;
const OF_CHOICE = `"index":0|"(?:finish_reason|logprobs|native_finish_reason)":null`;
const OF_DELTA = `"role":"assistant"|"(?:reasoning_content|refusal|tool_calls)":null`;

/** A JSON object with this member, among any number of the others. */
function among(others: string, member: string): string {
  return `\\{(?:(?:${others}),)*${member}(?:,(?:${others}))*\\}`;
}

const CHAT_DELTA = `"delta":${among(OF_DELTA, `"content":${TEXT}`)}`;

/** A Chat chunk that only adds to the answer. */
export const CHAT_TEXT: RegExp = new RegExp(`^${among(OF_CHUNK, `"choices":\\[${among(OF_CHOICE, CHAT_DELTA)}\\]`)}$`);

/** A Messages event that only adds to a text block, whose index it captures. Anthropic pads events with spaces. */
export const MESSAGES_TEXT: RegExp = new RegExp(
  `^\\{"type":"content_block_delta","index":(\\d+),"delta":\\{"type":"text_delta","text":${TEXT}\\} *\\}$`,
);
