import type { ToolCall } from "../conversation/items.ts";
import { asObject, isObject, type JsonObject, parseJson } from "../json.ts";
import { freeformObstacle } from "../model/capabilities.ts";
import type { ModelInfo } from "../model/model-info.ts";
import type { CallableToolSpec, ToolSpec } from "../tools/spec.ts";
import { wireName } from "./names.ts";
import type { RequestTarget } from "./wire.ts";

const FREEFORM_PARAMETERS = {
  type: "object",
  properties: { input: { type: "string", description: "The tool's whole input, as plain text." } },
  required: ["input"],
  additionalProperties: false,
};
/** Keywords whose keys are names that the schema's author chose. */
const NAMED_SCHEMAS = /^(properties|patternProperties|dependentSchemas|\$defs|definitions)$/;
/** Keywords that hold data, in which nothing is a keyword. */
const DATA = /^(const|enum|default|examples|required)$/;

function isWellFormed({ kind, name, description, parameters }: JsonObject): boolean {
  if (kind === "web_search") return true;
  if (kind === "tool_search") return isObject(parameters);
  const named = typeof name === "string" && name !== "" && typeof description === "string";
  return named && (kind === "freeform" || (kind === "function" && isObject(parameters)));
}

/** Throws a `TypeError` for anything that is not a tool spec, such as a tool in wire form. */
export function assertToolSpecs(tools: readonly unknown[]): void {
  const at = tools.findIndex((tool) => !isWellFormed(asObject(tool)));
  if (at === -1) return;
  throw new TypeError(
    `tools[${at}] is not a tool spec. It needs a kind (function, freeform, tool_search or web_search) and its fields.`,
  );
}

function withoutKeywords(schema: unknown, keywords: readonly string[], keysAreNames = false): unknown {
  if (Array.isArray(schema)) return schema.map((entry) => withoutKeywords(entry, keywords));
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).flatMap(([key, value]) => {
    if (keysAreNames) return [[key, withoutKeywords(value, keywords)]];
    if (keywords.includes(key)) return [];
    return [[key, DATA.test(key) ? value : withoutKeywords(value, keywords, NAMED_SCHEMAS.test(key))]];
  });
  return Object.fromEntries(entries);
}

/** A tool as the provider can take it: under a valid name, and as a flat function unless more is allowed. */
export function lowerTool(tool: CallableToolSpec, model: ModelInfo, target: RequestTarget): CallableToolSpec {
  const { capabilities, refusedKeywords } = target;
  const { name, namespace } = wireName(tool, capabilities.namespace_tools);
  if (tool.kind === "function" && name === tool.name && !("namespace" in tool) && !refusedKeywords) return tool;
  // Azure refuses a namespace without a description.
  const about = tool.namespace?.description.trim() ? tool.namespace.description : `The tools of ${namespace}.`;
  const { namespace: _given, ...rest } = tool;
  const named = { ...rest, name, ...(namespace && { namespace: { name: namespace, description: about } }) };
  const accepted = (schema: JsonObject): JsonObject =>
    refusedKeywords?.length ? asObject(withoutKeywords(schema, refusedKeywords)) : schema;
  if (named.kind === "function") return { ...named, parameters: accepted(named.parameters) };
  if (!freeformObstacle(model, capabilities)) return named;
  const { grammar: _grammar, ...plain } = named;
  return { ...plain, kind: "function", strict: false, parameters: accepted(FREEFORM_PARAMETERS) };
}

/** The tools as the provider can take them, without the kinds that it lacks. */
export function lowerTools(tools: readonly ToolSpec[], model: ModelInfo, target: RequestTarget): ToolSpec[] {
  return tools.flatMap((tool): ToolSpec | [] => {
    if (tool.kind === "function" || tool.kind === "freeform") return lowerTool(tool, model, target);
    return target.capabilities[tool.kind] ? tool : [];
  });
}

/** Whether a call has this name and namespace already. Most have, and need not be copied. */
export function hasName(call: ToolCall, name: string, namespace: string | undefined): boolean {
  return call.name === name && (namespace === undefined ? !("namespace" in call) : call.namespace === namespace);
}

/** Undoes {@link lowerTool} for a call: it gets the tool's own name, and a freeform tool gets its raw text. */
export function raiseCall(call: ToolCall, tool: CallableToolSpec | undefined): ToolCall {
  if (!tool || (call.kind === tool.kind && hasName(call, tool.name, tool.namespace?.name))) return call;
  const { namespace: _sent, ...rest } = call;
  const named = { ...rest, name: tool.name, ...(tool.namespace && { namespace: tool.namespace.name }) };
  const text = call.kind === "function" && tool.kind === "freeform" && asObject(parseJson(call.input)).input;
  return typeof text === "string" ? { ...named, kind: "freeform", input: text } : named;
}
