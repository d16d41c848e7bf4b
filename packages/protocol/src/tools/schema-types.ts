import type { JsonSchema } from "./spec.ts";

/** One way in which a value does not fit a schema. */
export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** The value as the schema has parsed it, or why it does not fit. */
export type SchemaResult<Output = unknown> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] };

/** A schema of any library that follows Standard Schema, such as zod, ArkType or Valibot. */
export interface StandardSchema<Output = unknown> {
  readonly "~standard": {
    readonly vendor: string;
    readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>>;
    readonly types?: { readonly output: Output } | undefined;
    /** Windlass needs it for every schema but zod 4's. */
    readonly jsonSchema?: { readonly input: (options: { readonly target: string }) => JsonSchema };
  };
}

/** What tools and structured output are described with. */
export type Schema = StandardSchema | JsonSchema;

/** The type of a value that fits a schema. That of a JSON Schema is known only if it is a literal. */
export type SchemaOutput<S> = S extends StandardSchema
  ? NonNullable<S["~standard"]["types"]>["output"]
  : JsonValueOf<S>;

/** Keywords that it does not follow, such as `$ref`, give `unknown`. */
type JsonValueOf<S> = S extends { readonly const: infer Value }
  ? Value
  : S extends { readonly enum: readonly (infer Value)[] }
    ? Value
    : S extends { readonly type: infer Name }
      ? TypeNamed<Name extends readonly (infer Each)[] ? Each : Name, S> | (S extends { nullable: true } ? null : never)
      : S extends { readonly anyOf: readonly (infer Branch)[] } | { readonly oneOf: readonly (infer Branch)[] }
        ? JsonValueOf<Branch>
        : unknown;

interface Scalars {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  null: null;
}

type TypeNamed<Name, S> = Name extends keyof Scalars
  ? Scalars[Name]
  : Name extends "array"
    ? (S extends { prefixItems: unknown } ? unknown : S extends { items: infer Item } ? JsonValueOf<Item> : unknown)[]
    : Name extends "object"
      ? S extends { readonly properties: infer Properties }
        ? ObjectOf<Properties, S extends { readonly required: readonly (infer Key)[] } ? Key : never>
        : Record<string, unknown>
      : unknown;

type Flat<T> = { [Key in keyof T]: T[Key] };

/** A `required` list of plain strings says nothing about which keys are present. */
type ObjectOf<Properties, Listed, Required = string extends Listed ? never : Listed> = Flat<
  { -readonly [Key in keyof Properties & Required]: JsonValueOf<Properties[Key]> } & {
    -readonly [Key in Exclude<keyof Properties, Required>]?: JsonValueOf<Properties[Key]>;
  }
>;
