import { type JsonObject, MAX_DELTA_LENGTH, PLAIN, TEXT } from "@windlass/protocol/internal";

/** The fields that change from one delta of a part to the next. */
const CHANGING = new Map([
  ["delta", TEXT],
  ["sequence_number", String.raw`(?:0|[1-9]\d*)`],
  ["obfuscation", `"${PLAIN}"`],
]);

const literal = (value: unknown): string => JSON.stringify(value).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

/** A pattern for the deltas that differ from this one only in the changing fields. Each server has its own order. */
export function deltasLike(event: JsonObject): RegExp | undefined {
  const fields = Object.entries(event).map(([key, value]) => `${literal(key)}:${CHANGING.get(key) ?? literal(value)}`);
  const source = `^\\{${fields.join()}\\}$`;
  return source.length <= MAX_DELTA_LENGTH ? new RegExp(source) : undefined;
}
