import { MAX_TIMER_MS } from "@windlass/protocol/internal";

/** A key that holds one value.
 *
 * Keys are not zod schemas, because the same table also answers what a parser cannot: where a dotted name ends in an
 * override, in which table a misplaced key belongs, and which values are paths.
 */
export interface Leaf<Value> {
  readonly kind: "leaf";
  /** Gives undefined for a wrong value. */
  readonly read: (value: unknown) => Value | undefined;
  /** Completes "must be …" in an error. */
  readonly expected: string;
  readonly choices?: readonly string[];
  /** Values that Codex once took, each with what to do instead. */
  readonly retired?: Readonly<Record<string, string>>;
  /** What to say of a wrong value that is no misspelling. */
  readonly hint?: string;
  /** Makes the value absolute: a path or a list of paths, or a program unless it is a bare name. */
  readonly resolve?: "path" | "program";
}

/** A Codex key that has no effect here. */
export interface Foreign {
  readonly kind: "foreign";
  /** Why a user must hear of it. It is not said when the value is `false` or `harmless`. */
  readonly notice?: string;
  readonly harmless?: string;
  /** Makes the notice an error, where going on would grant what the key was set to forbid. */
  readonly fatal?: boolean;
}

/** A table with fixed keys. */
export interface Table {
  readonly kind: "table";
  readonly keys: Keys;
}

/** A table whose keys the user chooses. */
interface Named {
  readonly kind: "named";
  readonly entry: Shape;
  /** Whether its keys are paths to make absolute. */
  readonly paths?: boolean;
}

/** What `docs/configuration.md` says of a key. */
export interface About {
  /** The meaning, in a sentence or two. */
  readonly about: string;
  readonly byDefault?: string;
}

/** The keys of a table. Each that holds a value is described with {@link key}. */
export type Keys = Readonly<Record<string, (Shape & About) | Foreign | Table | (Named & { readonly entry: Table })>>;

/** What a key may hold. */
export type Shape = Leaf<unknown> | Foreign | Table | Named;

/** The value that a shape accepts. */
export type ValueOf<S> =
  S extends Leaf<infer Value>
    ? Value
    : S extends Table
      ? { readonly [Key in keyof S["keys"] as S["keys"][Key] extends Foreign ? never : Key]?: ValueOf<S["keys"][Key]> }
      : S extends Named
        ? Readonly<Record<string, ValueOf<S["entry"]>>>
        : never;

/** A key with one value, which must pass a test. */
export function leaf<Value>(expected: string, accepts: (value: unknown) => boolean): Leaf<Value> {
  return { kind: "leaf", expected, read: (value) => (accepts(value) ? (value as Value) : undefined) };
}

/** Describes a key. The tables of `docs/configuration.md` are made from these descriptions. */
export function key<Own extends Shape>(shape: Own, about: string, byDefault?: string): Own & About {
  return { ...shape, about, byDefault };
}

/** A table with these keys. If one of them is `enabled`, a bare `true` or `false` stands for it. */
export function table<Own extends Keys>(keys: Own): { readonly kind: "table"; readonly keys: Own } {
  return { kind: "table", keys };
}

/** A table of entries that the user names. */
export function named<Entry extends Shape>(entry: Entry): { readonly kind: "named"; readonly entry: Entry } {
  return { kind: "named", entry };
}

/** One of a few words. */
export function oneOf<const Choice extends string>(...choices: Choice[]): Leaf<Choice> {
  return { ...leaf(`one of ${choices.join(", ")}`, (value) => choices.includes(value as Choice)), choices };
}

/** A whole number in a range. */
export function whole(min: number, max = Number.POSITIVE_INFINITY): Leaf<number> {
  const range = Number.isFinite(max) ? `from ${min} to ${max}` : `of at least ${min}`;
  return leaf(`a whole number ${range}`, (n) => typeof n === "number" && Number.isInteger(n) && n >= min && n <= max);
}

const isText = (value: unknown): value is string => typeof value === "string";
const isWord = (value: unknown): boolean => isText(value) && value !== "";

/** A value that is checked elsewhere. */
export const anything: Leaf<unknown> = leaf("a value", () => true);
/** Any text. */
export const text: Leaf<string> = leaf("a string", isText);
/** Text that is not empty. */
export const word: Leaf<string> = leaf("a string that is not empty", isWord);
/** True or false. */
export const flag: Leaf<boolean> = leaf("true or false", (value) => typeof value === "boolean");
/** True or false, or a table with `enabled`, which is how Codex writes a feature that has options. */
export const feature: Leaf<boolean> = {
  ...flag,
  read: (value) => flag.read((value as { enabled?: unknown }).enabled ?? value),
};
/** A list of texts. */
export const texts: Leaf<readonly string[]> = leaf(
  'a list of strings, such as ["a", "b"]',
  (value) => Array.isArray(value) && value.every(isText),
);
/** A file or folder. */
export const path: Leaf<string> = { ...word, resolve: "path" };
/** Files or folders. */
export const paths: Leaf<readonly string[]> = {
  ...leaf('a list of paths, such as ["~/a", "/b"]', (value) => Array.isArray(value) && value.every(isWord)),
  resolve: "path",
};
/** A program's name or path. */
export const program: Leaf<string> = { ...word, resolve: "program" };
/** The name of an environment variable. The check also catches a key that was pasted in its place. */
export const variable: Leaf<string> = leaf(
  "the name of an environment variable, not its value",
  (value) => isText(value) && /^[A-Za-z_]\w*$/.test(value),
);
/** A web address. */
export const url: Leaf<string> = leaf(
  "a URL that starts with http:// or https://",
  (value) => isText(value) && /^https?:\/\//i.test(value) && URL.canParse(value),
);
/** A time in milliseconds. */
export const milliseconds: Leaf<number> = whole(1, MAX_TIMER_MS);
/** A time in seconds. */
export const seconds: Leaf<number> = leaf(
  "a number of seconds above 0 and up to 2147483",
  (value) => typeof value === "number" && value > 0 && value * 1000 <= MAX_TIMER_MS,
);
/** A Codex key that is accepted without a warning. */
export const inert: Foreign = { kind: "foreign" };

/** A Codex key that is accepted with a warning. */
export function noticed(notice: string, harmless?: string): Foreign {
  return { kind: "foreign", notice, harmless };
}

/** A Codex key that is an error. */
export function refused(notice: string): Foreign {
  return { kind: "foreign", notice, fatal: true };
}
