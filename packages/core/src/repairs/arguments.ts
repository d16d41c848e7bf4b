import { type CallableToolSpec, type JsonSchema, type Repair, truncateMiddle } from "@windlass/protocol";
import { errorMessage, isObject } from "@windlass/protocol/internal";
import { fitSchema, parameterNames } from "./fit-schema.ts";
import { isTooDeep, MAX_NESTING, parseModelJson, tryModelJson } from "./json.ts";

/** A call's input, repaired where that was possible. With a `problem`, the call must not run. */
export interface Arguments {
  readonly input: unknown;
  readonly problem?: string;
}

const TOO_DEEP: Arguments = {
  input: {},
  problem: `The arguments are nested more than ${MAX_NESTING} levels deep, so nothing ran.`,
};

const CUT_OFF = /^(Unterminated string|Unexpected end)/;

const shorten = (text: string): string => truncateMiddle(text, { mode: "bytes", limit: 400 });

/** A sentence that shows the required arguments of a tool. */
function rightForm(spec: CallableToolSpec | undefined): string {
  if (!spec) return "";
  const required = spec.kind === "function" ? parameterNames(spec.parameters).required : ["input"];
  return ` The form is {${required.map((name) => `${JSON.stringify(name)}: …`).join(", ")}}.`;
}

/** Some models put the arguments inside an `arguments` object a second time. */
function unwrap(input: Readonly<Record<string, unknown>>, schema: JsonSchema, repairs: Repair[]): unknown {
  const [key = "", other] = Object.keys(input);
  if (other !== undefined || (key !== "arguments" && key !== "parameters") || !isObject(input[key])) return input;
  const { declared, required } = parameterNames(schema);
  if (declared.includes(key) || required.length === 0) return input;
  repairs.push({ kind: "argument_name", message: `Took the arguments out of "${key}".` });
  return input[key];
}

/** A freeform tool has one parameter, so a single string can only be that, whatever its name. */
function fitFreeform(input: Readonly<Record<string, unknown>>, repairs: Repair[]): unknown {
  const [key = "input", other] = Object.keys(input);
  if (other !== undefined || key === "input" || typeof input[key] !== "string") return input;
  repairs.push({ kind: "argument_name", message: `Read the argument ${shorten(key)} as input.` });
  return { input: input[key] };
}

/** Repairs parsed arguments by their tool's schema, and adds what it did to `repairs`. */
export function fitArguments(given: unknown, spec: CallableToolSpec | undefined, repairs: Repair[]): Arguments {
  if (isTooDeep(given)) return TOO_DEEP;
  if (!spec || !isObject(given)) return { input: given };
  if (spec.kind === "freeform") return { input: fitFreeform(given, repairs) };

  const before = repairs.length;
  const input = fitSchema(unwrap(given, spec.parameters, repairs), spec.parameters, repairs) as typeof given;
  if (repairs.length > before && isTooDeep(input)) return TOO_DEEP;
  // A validator would name only the missing parameter, and the model would not see which of its words was wrong.
  const { declared, required } = parameterNames(spec.parameters);
  const missing = required.filter((name) => !Object.hasOwn(input, name));
  const unknown = missing.length > 0 ? Object.keys(input).filter((key) => !declared.includes(key)) : [];
  if (unknown.length === 0) return { input };
  const cause = `${spec.name} needs ${missing.join(" and ")}, and does not take ${shorten(unknown.join(" or "))}`;
  return { input, problem: `Invalid arguments: ${cause}.${rightForm(spec)}` };
}

function decode(text: string, spec: CallableToolSpec | undefined, repairs: Repair[]): unknown {
  if (spec?.kind === "freeform" && !/^\s*([{"]|```|$)/.test(text)) {
    repairs.push({ kind: "json_syntax", message: "Read arguments that were not JSON as the tool's text." });
    return { input: text };
  }
  const value = text.trim() === "" ? {} : (parseModelJson(text, repairs) ?? {});
  const inner = typeof value === "string" ? tryModelJson(value) : undefined;
  if (!isObject(inner)) return value;
  repairs.push({ kind: "json_syntax", message: "Decoded arguments that were encoded twice." });
  return inner;
}

/** Parses a call's JSON arguments and repairs them. If they cannot be parsed, `input` is the text itself. */
export function readArguments(text: string, spec: CallableToolSpec | undefined, repairs: Repair[]): Arguments {
  let cause = "they must be a JSON object";
  let value: unknown;
  try {
    value = decode(text, spec, repairs);
  } catch (error) {
    cause = errorMessage(error);
  }
  if (isObject(value)) return fitArguments(value, spec, repairs);
  // A model that is shown its own runaway text again tends to continue it.
  const sent = CUT_OFF.test(cause) ? "The call was cut off, so send a shorter one." : `You sent: ${shorten(text)}`;
  const problem = `The arguments could not be parsed, so nothing ran: ${cause}.${rightForm(spec)} ${sent}`;
  return { input: text, problem };
}
