import type { TruncationPolicy } from "../model/model-info.ts";

/** The average size of a token that estimates assume. */
export const BYTES_PER_TOKEN = 4;

/** The estimated number of tokens in so many UTF-8 bytes. */
export function approxTokens(bytes: number): number {
  return Math.ceil(bytes / BYTES_PER_TOKEN);
}

/** A policy's limit in UTF-8 bytes. */
export function budgetBytes(policy: TruncationPolicy): number {
  return policy.mode === "bytes" ? policy.limit : policy.limit * BYTES_PER_TOKEN;
}

/** Whether a UTF-8 byte lies inside a character, so that text cannot be cut before it. */
export function continuesCharacter(byte: number | undefined): boolean {
  return ((byte ?? 0) & 0xc0) === 0x80;
}

/** Keeps the head and the tail of text that is over the budget, with a marker between them that says how much went. */
export function truncateMiddle(text: string, policy: TruncationPolicy): string {
  const budget = budgetBytes(policy);
  if (text.length * 3 <= budget || Buffer.byteLength(text) <= budget) return text;
  const bytes = Buffer.from(text);
  let headEnd = Math.floor(budget / 2);
  let tailStart = bytes.length - (budget - headEnd);
  while (continuesCharacter(bytes[headEnd])) headEnd--;
  while (continuesCharacter(bytes[tailStart])) tailStart++;
  let removed = 0;
  if (policy.mode === "tokens") removed = approxTokens(bytes.length - budget);
  else for (let at = headEnd; at < tailStart; at++) if (!continuesCharacter(bytes[at])) removed++;
  const marker = `…${removed} ${policy.mode === "tokens" ? "tokens" : "chars"} truncated…`;
  return bytes.toString("utf8", 0, headEnd) + marker + bytes.toString("utf8", tailStart);
}
