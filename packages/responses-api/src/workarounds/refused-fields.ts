import { isObject, type JsonObject } from "@windlass/protocol/internal";
import type { EncodedRequest } from "../request/encoder.ts";

/** The keys inside tools and history that a request can do without. */
const OPTIONAL_KEY =
  /^(strict|phase|status|detail|annotations|logprobs|cache_control|extra_content|reasoning(_content|_details)?)$/;
/** The keys whose values are a schema or a call's arguments, and so hold no fields of the request. */
const OPAQUE_KEY = /^(parameters|input_schema|schema|json_schema|input|arguments|client_metadata)$/;

/** A gateway that translates a request names a field as the server behind it does. */
const OTHER_NAMES: Readonly<Record<string, readonly string[]>> = {
  reasoning: ["reasoning_effort", "thinking"],
  reasoning_effort: ["thinking"],
  "text.format": ["response_format"],
  "text.verbosity": ["verbosity"],
  max_output_tokens: ["max_tokens", "max_completion_tokens"],
  tool_choice: ["toolConfig.toolChoice"],
};

function addPaths(value: unknown, prefix: string, paths: Set<string>): Set<string> {
  if (Array.isArray(value)) for (const entry of value) addPaths(entry, prefix, paths);
  if (!isObject(value)) return paths;
  for (const [key, inner] of Object.entries(value)) {
    paths.add(prefix + key);
    if (prefix === "" || !OPAQUE_KEY.test(key)) addPaths(inner, `${prefix}${key}.`, paths);
  }
  return paths;
}

function lastKey(path: string): string {
  return path.slice(path.lastIndexOf(".") + 1);
}

/** Whether a refusal names a field. A name that is also a plain word counts only where it is marked as a name. */
function isNamed(name: string, words: string): boolean {
  const pattern = name.split(/[._]/).join("[._ ]");
  const end = String.raw`(?![\w-]|\.\w)`;
  if (/[._]/.test(name)) return new RegExp(String.raw`(?<![\w-])${pattern}${end}`, "i").test(words);
  const lead = String.raw`['"\x60.]|(?:parameter|param|field|argument|property|support|supplied)s?:? `;
  const trail = " (?:is (?:not |un)supported|parameter|field)|: extra";
  return new RegExp(String.raw`(?:${lead})${pattern}${end}|(?<![\w.-])${pattern}(?:${trail})`, "i").test(words);
}

/**
 * The optional fields of a request that a refusal names, as dotted paths. The user's extra fields are never among
 * them, since dropping one would hide a mistake in the settings.
 */
export function refusedFields({ body, fields, target }: EncodedRequest, words: string): string[] {
  const own = (path: string): boolean => !Object.hasOwn(target.extraBody ?? {}, path.replace(/\..*/, ""));
  const settings = [...addPaths(fields, "", new Set())].filter((path) => path !== "stream" && own(path));
  const all = addPaths(JSON.parse(body.toString()) as JsonObject, "", new Set());
  const nested = [...all].filter((path) => !settings.includes(path) && own(path) && OPTIONAL_KEY.test(lastKey(path)));
  const inList = /\b(messages|input|tools)(\.|\[|', )\d/.test(words);
  const tiers = [
    inList ? [] : settings.filter((path) => isNamed(path, words)),
    nested.filter((path) => isNamed(lastKey(path), words)),
    settings.filter((path) => OTHER_NAMES[path]?.some((name) => isNamed(name, words))),
  ];
  return tiers.find((paths) => paths.length > 0) ?? [];
}
