import { WindlassError } from "@windlass/protocol";
import { asObject, didYouMean, errorMessage, isObject, type JsonObject } from "@windlass/protocol/internal";
import { flag, type Leaf, leaf, seconds, text, whole, word } from "../settings/shapes.ts";
import { GUARDS, HOOK_EVENTS, type Hook, type HookEvent } from "./types.ts";

const DEFAULT_SECONDS = 600;
/** The user is waiting to leave while these events' hooks run. */
const LEAVING_SECONDS = 5;
const DEFAULT_TOKENS = 2500;
const HANDLER_KEYS = [
  "type",
  "command",
  "timeout",
  "async",
  "statusMessage",
  "commandWindows",
  "additionalContextLimit",
];
const HAS_MATCHER = /Tool|Permission|Session|Subagent|Compact/;

const object = leaf<JsonObject>("an object", isObject);
const objects = leaf<readonly JsonObject[]>(
  "a list of objects",
  (value) => Array.isArray(value) && value.every(isObject),
);

/** One file or override, and what it holds under `hooks`. */
interface HookSource {
  readonly source: string;
  readonly hooks: unknown;
}

type Ignore = (key: string, message: string) => void;

function refuse(where: string, problem: string, hint?: string): never {
  throw new WindlassError("invalid_config", `${where} ${problem}.`, { hint });
}

function checked<Value>(where: string, value: unknown, shape: Leaf<Value>): Value {
  return shape.read(value) ?? refuse(where, `must be ${shape.expected}`);
}

/** A misspelt key is an error, since it could leave a guard that checks nothing. */
function checkKeys(where: string, value: JsonObject, known: readonly string[], ignore: Ignore): void {
  for (const key of Object.keys(value).filter((name) => !known.includes(name))) {
    const hint = didYouMean(key, known);
    if (hint) refuse(`${where}${key}`, "is not a known key", hint);
    if (key !== "description" && key !== "$schema") ignore(key, `${where}${key} is not a known key, and is ignored.`);
  }
}

/** Names, alone or joined by `|`, match exactly. Any other text is a regular expression. */
function matcherOf(where: string, given: unknown): RegExp | undefined {
  const pattern = checked(where, given ?? "", text).trim();
  if (pattern === "" || pattern === "*") return undefined;
  try {
    return new RegExp(/^[\w\s|,-]+$/.test(pattern) ? `^(${pattern.split(/[\s|,]+/).join("|")})$` : pattern);
  } catch (error) {
    return refuse(where, `is not a regular expression (${errorMessage(error)})`);
  }
}

function readHandler(where: string, event: HookEvent, handler: JsonObject, ignore: Ignore): Hook[] {
  const isGuard = GUARDS.includes(event);
  if (
    String(handler.type ?? "command")
      .trim()
      .toLowerCase() !== "command"
  ) {
    if (isGuard) refuse(`${where}.type`, 'must be "command"');
    ignore(where, `${where} is ignored, because only hooks of the type "command" are run.`);
    return [];
  }
  checkKeys(`${where}.`, handler, HANDLER_KEYS, ignore);
  const byDefault = event === "SessionEnd" || event === "Interrupt" ? LEAVING_SECONDS : DEFAULT_SECONDS;
  const limit = checked(`${where}.additionalContextLimit`, handler.additionalContextLimit ?? DEFAULT_TOKENS, whole(0));
  return [
    {
      event,
      command: checked(`${where}.command`, handler.command, word),
      timeoutMs: checked(`${where}.timeout`, handler.timeout ?? byDefault, seconds) * 1000,
      async: checked(`${where}.async`, handler.async ?? false, flag),
      maxTokens: limit || Number.POSITIVE_INFINITY,
    },
  ];
}

/** What a `hooks.json` holds. */
export function parseHooksFile(source: string, content: string, ignore: Ignore): HookSource {
  let parsed: unknown;
  try {
    parsed = JSON.parse(content.trim() === "" ? "{}" : content);
  } catch (error) {
    // The parser's message can quote the file, which may hold a token.
    const position = /position (\d+)/.exec(errorMessage(error))?.[1];
    const line = position ? `, line ${content.slice(0, Number(position)).split("\n").length},` : "";
    refuse(source + line, "is not valid JSON", "Use straight double quotes, no comments and no trailing commas.");
  }
  const file = checked(source, parsed, object);
  const stray = HOOK_EVENTS.find((event) => event in file);
  if (stray) refuse(`${source}: ${stray}`, 'must be inside "hooks"');
  checkKeys(`${source}: `, file, ["hooks"], ignore);
  return { source, hooks: file.hooks ?? {} };
}

/** Checks the hooks of all sources, which add up. It throws `invalid_config`. */
export function readHooks(sources: readonly HookSource[], ignore: Ignore): Hook[] {
  const states = Object.assign({}, ...sources.map(({ hooks }) => asObject(hooks).state)) as JsonObject;
  return sources.flatMap(({ source, hooks }) => {
    const events = checked(`${source}: hooks`, hooks, object);
    checkKeys(`${source}: hooks.`, events, [...HOOK_EVENTS, "state"], ignore);
    return HOOK_EVENTS.flatMap((event) =>
      checked(`${source}: hooks.${event}`, events[event] ?? [], objects).flatMap((group, groupAt) => {
        const where = `${source}: hooks.${event}[${groupAt}]`;
        checkKeys(`${where}.`, group, ["matcher", "hooks"], ignore);
        const matcher = HAS_MATCHER.test(event) ? matcherOf(`${where}.matcher`, group.matcher) : undefined;
        const id = `${source}:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${groupAt}`;
        return checked(`${where}.hooks`, group.hooks, objects)
          .flatMap((handler, at) =>
            asObject(states[`${id}:${at}`]).enabled === false
              ? []
              : readHandler(`${where}.hooks[${at}]`, event, handler, ignore),
          )
          .map((hook) => ({ ...hook, matcher }));
      }),
    );
  });
}
