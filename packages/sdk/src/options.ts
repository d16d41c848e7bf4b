import { PORTABLE_CAPABILITIES, SANDBOX_MODES, WIRE_NAMES, WindlassError } from "@windlass/protocol";
import { didYouMean, isObject } from "@windlass/protocol/internal";
import type { AgentOptions } from "./agents/types.ts";
import type { ConnectOptions } from "./provider/types.ts";
import { RULES } from "./rules/shape.ts";
import type { CommonOptions } from "./runtime/types.ts";
import type {
  ConversationOptions,
  EngineOptions,
  ModelOptions,
  OpenSessionOptions,
  SandboxOptions,
} from "./session/types.ts";
import { MCP_KEYS } from "./settings/keys/mcp.ts";
import { PERSONALITIES, REASONING_SUMMARIES } from "./settings/keys/model.ts";
import { TOOL_MODES, WEB_SEARCH_MODES } from "./settings/keys/tools.ts";
import { anything, flag, type Leaf, leaf, oneOf, type Shape, text, texts, whole } from "./settings/shapes.ts";
import type { HomeOptions } from "./settings/types.ts";

/** Every approval policy. */
export const APPROVAL_POLICIES = ["on-request", "never"] as const;

/** The options of a runtime, by the part that reads them. */
export interface RuntimeParts {
  readonly home: HomeOptions;
  readonly provider: ConnectOptions;
  readonly common: CommonOptions;
}

/** The options of a session, by the part that reads them. */
export interface SessionParts {
  readonly workspace: SandboxOptions;
  readonly conversation: ConversationOptions;
  readonly session: ModelOptions;
  readonly children: AgentOptions;
  /** These go to core as they are, with the settings filling the gaps. */
  readonly engine: EngineOptions;
  readonly common: CommonOptions;
}

type Parts = RuntimeParts & SessionParts;

/** A check for every option. One that is an object of options has a check for each of those. */
type Checks<Options> = { readonly [Name in keyof Options]-?: Leaf<unknown> | Checks<NonNullable<Options[Name]>> };
type AnyChecks = { readonly [name: string]: Leaf<unknown> | AnyChecks };

const list = leaf("a list", Array.isArray);
const callback = leaf("a function", (value) => typeof value === "function");
const object = leaf("an object", (value) => isObject(value) && !(value instanceof Promise));
const conversation = leaf(
  "a conversation's id, or { last: true }",
  (value) => typeof value === "string" || (isObject(value) && value.last === true),
);

const SKILL_OPTIONS = new Map<string, Leaf<unknown>>(
  Object.entries({ folders: texts, listed: flag, maxTokens: whole(1), disabled: texts }),
);
const isSkillOptions = (value: unknown): boolean =>
  value === false ||
  (isObject(value) &&
    Object.entries(value).every(([name, item]) => item == null || SKILL_OPTIONS.get(name)?.read(item) !== undefined));

/** Every option. In plain JavaScript, a misspelt name or a wrong type could grant more than was meant. */
const OPTIONS: { readonly [Part in keyof Parts]: Checks<Parts[Part]> } = {
  home: { settings: { ...object, expected: "what `await loadSettings()` gives" }, home: text, env: object },
  provider: {
    replay: text,
    client: object,
    baseUrl: text,
    oss: anything,
    provider: text,
    // An empty key is usually a variable that is not set, and must not fall back to the host's own key.
    apiKey: leaf("a string that is not empty", (value) => typeof value === "string" && value.trim() !== ""),
    wire: {
      ...oneOf(...WIRE_NAMES),
      read: (value) => (isObject(value) && "createCompiler" in value ? value : oneOf(...WIRE_NAMES).read(value)),
    },
    headers: leaf("an object of strings", (value) => isObject(value) && texts.read(Object.values(value)) !== undefined),
    extraBody: object,
    capabilities: Object.fromEntries(Object.keys(PORTABLE_CAPABILITIES).map((name) => [name, flag])) as Checks<
      typeof PORTABLE_CAPABILITIES
    >,
  },
  common: { mcpServers: object, ephemeral: flag, signal: object },
  workspace: {
    cwd: text,
    sandbox: oneOf(...SANDBOX_MODES),
    writableRoots: texts,
    readableRoots: texts,
    networkAccess: flag,
    allowedHosts: texts,
    rules: { ...RULES, read: (value) => (value === false ? value : RULES.read(value)) },
    workspace: flag,
    patchTexts: flag,
    executor: object,
    skills: leaf("false, or an object with folders, listed, maxTokens or disabled", isSkillOptions),
    snapshots: leaf("a folder or false", (value) => value === false || typeof value === "string"),
  },
  conversation: { store: object, resume: conversation, fork: conversation, forkAt: text },
  session: {
    model: leaf("a slug or a ModelInfo", (value) => typeof value === "string" || isObject(value)),
    secrets: texts,
    record: text,
  },
  children: {
    agents: {
      enabled: flag,
      version: oneOf("v1", "v2"),
      maxThreads: whole(1),
      maxDepth: whole(1),
      model: text,
      reasoningEffort: text,
      roles: object,
    },
    subagents: list,
    approvalsReviewer: oneOf("user", "auto_review"),
    autoReview: { model: text, policy: text, timeoutMs: whole(1) },
  },
  engine: {
    reasoningEffort: text,
    reasoningSummary: oneOf(...REASONING_SUMMARIES),
    verbosity: oneOf("low", "medium", "high"),
    serviceTier: text,
    maxOutputTokens: whole(1),
    instructions: text,
    developerInstructions: text,
    personality: oneOf(...PERSONALITIES),
    tools: list,
    toolkits: list,
    toolMode: oneOf(...TOOL_MODES),
    parallelToolCalls: flag,
    webSearch: { mode: oneOf(...WEB_SEARCH_MODES), contextSize: text, allowedDomains: texts, location: object },
    source: text,
    approvalPolicy: oneOf(...APPROVAL_POLICIES),
    approve: callback,
    middleware: list,
    history: list,
    limits: { maxSteps: anything, maxTokens: anything, maxCost: anything, timeoutMs: anything },
    compaction: { scope: text, limit: whole(1), prompt: text, afterTurnPercent: anything, tokenBudget: flag },
  },
};

const PARTS = {
  runtime: ["home", "provider", "common"],
  session: ["workspace", "conversation", "session", "children", "engine", "common"],
  both: Object.keys(OPTIONS) as (keyof Parts)[],
} as const;

const EXCLUSIVE = [
  ["resume", "fork"],
  ["record", "replay"],
] as const;

function refuse(message: string, hint?: string): never {
  throw new WindlassError("invalid_argument", message, { hint });
}

function checkValue(name: string, value: unknown, check: AnyChecks[string]): void {
  if (check.kind === "leaf") {
    const { read, expected, choices = [] } = check as Leaf<unknown>;
    if (read(value) === undefined) refuse(`The option ${name} must be ${expected}.`, didYouMean(value, choices));
    return;
  }
  checkValue(name, value, object);
  for (const [key, item] of Object.entries(value as object)) {
    if (item == null) continue;
    const inner = Object.hasOwn(check, key) ? (check as AnyChecks)[key] : undefined;
    if (!inner) refuse(`There is no option ${name}.${key}.`, didYouMean(key, Object.keys(check)));
    checkValue(`${name}.${key}`, item, inner);
  }
}

/** Checks the names, and the choices among fixed words, in an option that has the form of a table of settings. */
function checkTable(name: string, value: unknown, shape: Shape): void {
  if (shape.kind === "leaf" && shape.choices) checkValue(name, value, shape);
  if (shape.kind !== "table" && shape.kind !== "named") return;
  checkValue(name, value, object);
  for (const [key, item] of Object.entries(value as object)) {
    if (item == null) continue;
    if (shape.kind === "table" && !Object.hasOwn(shape.keys, key)) {
      refuse(`There is no option ${name}.${key}.`, didYouMean(key, Object.keys(shape.keys)));
    }
    checkTable(`${name}.${key}`, item, shape.kind === "named" ? shape.entry : (shape.keys[key] as Shape));
  }
}

function refuseUnknown(name: string, kind: keyof typeof PARTS): never {
  const namesOf = (parts: readonly (keyof Parts)[]): string[] => parts.flatMap((part) => Object.keys(OPTIONS[part]));
  if (namesOf(PARTS.both).includes(name)) {
    const owner = kind === "runtime" ? "runtime.openSession" : "openRuntime";
    refuse(`A ${kind} does not take the option ${name}.`, `Give it to ${owner}().`);
  }
  const names = PARTS[kind].flatMap((part) =>
    Object.entries(OPTIONS[part] as AnyChecks).flatMap(([option, check]) => [
      option,
      ...(check.kind === "leaf" ? [] : Object.keys(check).map((inner) => `${option}.${inner}`)),
    ]),
  );
  // A name that is no misspelling, such as `sandboxMode`, often shares a word with the one that was meant.
  const hints = [name, ...name.split(/(?=[A-Z])|_/)].map((guess) => didYouMean(guess, names));
  refuse(`There is no option ${name}.`, hints.find(Boolean) ?? `The options are ${namesOf(PARTS[kind]).join(", ")}.`);
}

/** Checks options, and sorts them by the part that reads them. One that is null or undefined counts as not given. */
export function splitOptions<Kind extends keyof typeof PARTS>(
  kind: Kind,
  options: OpenSessionOptions,
): Pick<Parts, (typeof PARTS)[Kind][number]> {
  const names: readonly (keyof Parts)[] = PARTS[kind];
  const parts = Object.fromEntries(names.map((part): [string, Record<string, unknown>] => [part, {}]));
  for (const [name, value] of Object.entries(options)) {
    if (value == null) continue;
    const part = names.find((candidate) => Object.hasOwn(OPTIONS[candidate], name)) ?? refuseUnknown(name, kind);
    checkValue(name, value, (OPTIONS[part] as AnyChecks)[name] as AnyChecks[string]);
    (parts[part] as Record<string, unknown>)[name] = value;
  }
  if (options.mcpServers) checkTable("mcpServers", options.mcpServers, MCP_KEYS.mcp_servers);
  for (const [one, other] of EXCLUSIVE) {
    if (options[one] != null && options[other] != null) {
      refuse(`The options ${one} and ${other} cannot be used together.`);
    }
  }
  return parts as unknown as Parts;
}
