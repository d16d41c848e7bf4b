import { type Environment, WindlassError } from "@windlass/protocol";
import { didYouMean, nearest } from "@windlass/protocol/internal";
import { absolutePath } from "./home.ts";
import { CONFIG } from "./keys/config.ts";
import type { Foreign, Leaf, Shape, Table } from "./shapes.ts";

/** A parsed TOML table. */
export type RawTable = Readonly<Record<string, unknown>>;

/** One file or one override, as it was parsed. */
export interface Layer {
  /** Names it in messages. */
  readonly source: string;
  /** The folder that its relative paths start from. */
  readonly base: string;
  readonly table: RawTable;
}

/** How layers are checked. */
export interface CheckOptions {
  readonly env: Environment;
  readonly strict: boolean;
  /** Gets each ignored key and the reason, so that a key in two layers can be reported once. */
  ignore(key: string, message: string): void;
}

type Context = Layer & CheckOptions;

/** Tells a table from a list, a date or a single value. */
export function isTable(value: unknown): value is RawTable {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** A dotted key as TOML spells it. */
export function keyName(path: readonly string[]): string {
  return path.map((part) => (/^[\w-]+$/.test(part) ? part : JSON.stringify(part))).join(".");
}

/** The error for one key of one source. */
export function configError(source: string, path: readonly string[], problem: string, hint?: string): WindlassError {
  return new WindlassError("invalid_config", `${source}: ${keyName(path)} ${problem}.`, { hint });
}

/** Each place where a key of this name is known. */
function homesOf(key: string, shape: Shape, path: readonly string[]): string[] {
  if (shape.kind === "named") return homesOf(key, shape.entry, [...path, "NAME"]);
  if (shape.kind !== "table") return [];
  const here = Object.hasOwn(shape.keys, key) ? [keyName([...path, key])] : [];
  return [...here, ...Object.entries(shape.keys).flatMap(([name, child]) => homesOf(key, child, [...path, name]))];
}

/** The parts of a name that TOML has split at its dots, such as `5` in `[models.gpt-5.5]`, if known keys follow. */
function splitName(key: string, value: unknown, shape: Table): string[] | undefined {
  const entries = isTable(value) ? Object.entries(value) : [];
  if (entries.some(([name]) => Object.hasOwn(shape.keys, name))) return [key];
  const rest = entries[0] && splitName(...entries[0], shape);
  return rest && [key, ...rest];
}

function hintFor(key: string, value: unknown, shape: Table, path: readonly string[]): string | undefined {
  const [parent = "", name] = path;
  const isEntry = path.length === 2 && (CONFIG as Table).keys[parent]?.kind === "named";
  const parts = isEntry ? splitName(key, value, shape) : undefined;
  if (parts) return `A name with a dot goes in quotes: [${keyName([parent, [name, ...parts].join(".")])}].`;
  // In TOML, a top-level key that is added at the end of a file becomes a key of the last table.
  if (Object.hasOwn(CONFIG.keys, key)) return `${key} belongs above the first [table].`;
  const sibling = nearest(key, Object.keys(shape.keys));
  const meant = sibling ? keyName([...path, sibling]) : homesOf(key, CONFIG, [])[0];
  return meant && `Did you mean ${meant}?`;
}

function unknownKey(key: string, hint: string | undefined, path: readonly string[], context: Context): void {
  if (context.strict) throw configError(context.source, [...path, key], "is not a known key", hint);
  const name = keyName([...path, key]);
  context.ignore(name, `${context.source}: ${name} is not a known key, and is ignored.${hint ? ` ${hint}` : ""}`);
}

function checkForeign(value: unknown, shape: Foreign, path: readonly string[], context: Context): undefined {
  if (!shape.notice || value === false || value === shape.harmless) return;
  if (shape.fatal || context.strict) throw configError(context.source, path, "is not supported", shape.notice);
  const name = keyName(path);
  context.ignore(name, `${context.source}: ${name} is not supported, and is ignored. ${shape.notice}`);
}

/** An error never quotes the value, because a secret may have been put under any key. */
function checkLeaf(value: unknown, shape: Leaf<unknown>, path: readonly string[], context: Context): unknown {
  const parsed = shape.read(value);
  if (parsed === undefined) {
    const retired = Object.entries(shape.retired ?? {}).find(([old]) => old === value)?.[1];
    const unquoted = typeof value === "string" && /^(true|false|\d+)$/.test(value) && !shape.choices;
    const hint = retired ?? didYouMean(value, shape.choices ?? []) ?? (unquoted ? "Leave out the quotes." : shape.hint);
    throw configError(context.source, path, `must be ${shape.expected}`, hint);
  }
  if (!shape.resolve) return parsed;
  const absolute = (given: string): string =>
    shape.resolve === "program" && !given.includes("/") ? given : absolutePath(given, context.base, context.env);
  return Array.isArray(parsed) ? parsed.map(absolute) : absolute(parsed as string);
}

function check(value: unknown, shape: Shape, path: readonly string[], context: Context): unknown {
  if (shape.kind === "leaf") return checkLeaf(value, shape, path, context);
  if (shape.kind === "foreign") return checkForeign(value, shape, path, context);
  if (typeof value === "boolean" && shape.kind === "table" && "enabled" in shape.keys) return { enabled: value };
  if (!isTable(value)) throw configError(context.source, path, `must be a table, such as [${keyName(path)}]`);
  const checked: Record<string, unknown> = Object.create(null);
  for (const [key, item] of Object.entries(value)) {
    if (shape.kind === "named") {
      const name = shape.paths ? absolutePath(key, context.base, context.env) : key;
      checked[name] = check(item, shape.entry, [...path, key], context);
    } else if (Object.hasOwn(shape.keys, key)) {
      const result = check(item, shape.keys[key] as Shape, [...path, key], context);
      if (result !== undefined) checked[key] = result;
    } else {
      unknownKey(key, hintFor(key, item, shape, path), path, context);
    }
  }
  return checked;
}

/** The keys of a layer that Windlass reads, checked and with absolute paths. */
export function checkLayer(layer: Layer, options: CheckOptions): RawTable {
  return check(layer.table, CONFIG, [], { ...layer, ...options }) as RawTable;
}
