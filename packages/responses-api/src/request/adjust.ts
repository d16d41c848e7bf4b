import { type Decision, type RequestTarget, WindlassError } from "@windlass/protocol";
import { defined, isObject, type JsonObject } from "@windlass/protocol/internal";

function without(value: unknown, path: readonly string[]): unknown {
  if (Array.isArray(value)) return value.map((entry) => without(entry, path));
  const [key = "", ...rest] = path;
  if (!isObject(value) || !Object.hasOwn(value, key)) return value;
  const inner = rest.length > 0 ? without(value[key], rest) : undefined;
  const emptied = isObject(inner) && inner !== value[key] && Object.keys(inner).length === 0;
  return defined({ ...value, [key]: emptied ? undefined : inner });
}

/** Some fields of a body, without those that the server refuses. An object that this empties goes too. */
export function withoutRefused<Fields extends JsonObject>(fields: Fields, target: RequestTarget): Fields {
  if (!target.refusedFields) return fields;
  return target.refusedFields.reduce((rest, path) => without(rest, path.split(".")) as Fields, fields);
}

function merged(base: JsonObject, extra: JsonObject): JsonObject {
  const fields = { ...base };
  for (const [key, value] of Object.entries(extra)) {
    const before = fields[key];
    if (value === null) delete fields[key];
    else if (value !== undefined) fields[key] = isObject(before) && isObject(value) ? merged(before, value) : value;
  }
  return fields;
}

/** The fields that follow the history, with the user's extra ones. `reserved` names those that cannot be replaced. */
export function adjustFields(fields: JsonObject, reserved: readonly string[], target: RequestTarget): JsonObject {
  const { extraBody = {} } = target;
  const taken = Object.keys(extraBody).find((key) => key === "stream" || reserved.includes(key));
  if (taken) {
    throw new WindlassError("invalid_config", `The extra body cannot set "${taken}", because Windlass writes it.`, {
      hint: "Remove it from the extra body.",
    });
  }
  return merged(withoutRefused(fields, target), extraBody);
}

/** The decisions as they stand once refused fields are dropped and extra ones added. */
export function adjustDecisions(decisions: readonly Decision[], target: RequestTarget): Decision[] {
  const { extraBody = {}, refusedFields = [] } = target;
  if (!target.extraBody && !target.refusedFields) return [...decisions];
  const extra = new Map<string, Decision>();
  const note = (subject: string, value: unknown): void => {
    if (isObject(value)) for (const [key, inner] of Object.entries(value)) note(`${subject}.${key}`, inner);
    else
      extra.set(
        subject,
        defined({ subject, sent: value !== null, value: value ?? undefined, reason: "from the extra body" }),
      );
  };
  for (const [key, value] of Object.entries(extraBody)) if (value !== undefined) note(key, value);
  const kept = decisions.flatMap((decision): Decision | [] => {
    const { subject, sent } = decision;
    const covers = (path: string): boolean => `${subject}.`.startsWith(`${path}.`);
    if ([...extra.keys()].some(covers)) return [];
    return sent && refusedFields.some(covers) ? { subject, sent: false, reason: "the server refused it" } : decision;
  });
  return [...kept, ...extra.values()];
}
