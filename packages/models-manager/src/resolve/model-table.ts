import { type ModelInfo, type ModelInfoInput, modelInfoSchema, WindlassError } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import { describeIssues } from "../catalog/parse-catalog.ts";
import { modelInfoFromSlug } from "./fallback.ts";

/** The user's own values for one slug, as in a `[models."slug"]` table. */
export type ModelTable = Partial<Omit<ModelInfoInput, "slug">>;

/** A checked {@link ModelTable}. */
export interface ParsedModelTable {
  /** Only the fields that the table sets. */
  readonly fields: Partial<ModelInfo>;
  /** The keys that were left out, because a table cannot set them. */
  readonly unknownKeys: readonly string[];
  /** All the keys that a table can set, for suggesting the nearest. */
  readonly validKeys: readonly string[];
}

/** Checks the table for one slug. A wrong value throws `invalid_config` and names its key. */
export function parseModelTable(slug: string, table: unknown): ParsedModelTable {
  function refuse(problem: string): never {
    throw new WindlassError("invalid_config", `Invalid [models.${JSON.stringify(slug)}]: ${problem}.`, {
      hint: "The table takes the fields of a catalog entry, such as context_window = 32768.",
    });
  }
  if (!isObject(table)) refuse("it is not a table");
  const { slug: _slug, used_fallback_model_metadata: _marker, ...defaults } = modelInfoFromSlug(slug);
  const validKeys = [...Object.keys(defaults), "base_instructions"];
  const given = Object.keys(table).filter((key) => table[key] !== undefined);
  const keys = given.filter((key) => validKeys.includes(key));
  const own = Object.fromEntries(keys.map((key) => [key, table[key]]));
  const result = modelInfoSchema.safeParse({ ...defaults, model_messages: null, ...own, slug: "table" });
  if (!result.success) refuse(describeIssues(result.error.issues));
  const parsed: Record<string, unknown> = result.data;
  // The schema reads a catalog's unknown mode as null. From a user it is a typing mistake.
  const dropped = keys.find((key) => own[key] !== null && parsed[key] === null);
  if (dropped) refuse(`${dropped}: ${JSON.stringify(own[dropped])} is not one of its values`);
  const set = keys.map((key) => (key === "base_instructions" ? "model_messages" : key));
  return {
    fields: Object.fromEntries(set.map((key) => [key, parsed[key]])),
    unknownKeys: given.filter((key) => !keys.includes(key)),
    validKeys,
  };
}
