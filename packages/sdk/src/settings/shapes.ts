import type * as z from "zod";

/** A key that holds one value. Its validator is built only when the key is present. */
export interface Leaf<Value> {
  readonly kind: "leaf";
  readonly schema: () => z.ZodType<Value>;
  /** Completes "must be …" in an error. */
  readonly expected: string;
  readonly choices?: readonly string[];
  /** Whether the value is a path, or a list of paths, to make absolute. */
  readonly paths?: boolean;
}

/** A table with fixed keys. */
export interface Table<Keys extends Readonly<Record<string, Shape>>> {
  readonly kind: "table";
  readonly keys: Keys;
  /** The table limits what the model may do, so a key that is not understood is an error. */
  readonly guards?: boolean;
}

/** A table whose keys the user chooses. */
export interface Named<Entry extends Shape> {
  readonly kind: "named";
  /** What stands for the user's key in the documentation. */
  readonly placeholder: string;
  readonly entry: Entry;
}

/** A Codex key that has no effect here. With `refusal`, going on without it would mislead or weaken safety. */
export interface Foreign {
  readonly kind: "foreign";
  readonly refusal?: string;
  readonly warning?: string;
}

/** What a key may hold. */
export type Shape =
  | Leaf<unknown>
  | Foreign
  | { readonly kind: "table"; readonly keys: Readonly<Record<string, Shape>>; readonly guards?: boolean }
  | { readonly kind: "named"; readonly placeholder: string; readonly entry: Shape };

/** The value that a shape accepts. */
export type ValueOf<S> =
  S extends Leaf<infer Value>
    ? Value
    : S extends { readonly kind: "table"; readonly keys: infer Keys }
      ? { readonly [Key in keyof Keys as Keys[Key] extends Foreign ? never : Key]?: ValueOf<Keys[Key]> }
      : S extends { readonly kind: "named"; readonly entry: infer Entry }
        ? Readonly<Record<string, ValueOf<Entry>>>
        : never;
