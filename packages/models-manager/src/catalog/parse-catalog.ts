import { type ModelInfo, modelInfoSchema, WindlassError } from "@windlass/protocol";
import { errorMessage, isObject } from "@windlass/protocol/internal";
import { BASE_INSTRUCTIONS } from "../prompts/base-instructions.ts";

/** How {@link parseCatalog} reports problems. */
export interface ParseCatalogOptions {
  /** What messages call the catalog, such as its file's path. */
  readonly name?: string;
  /** Told of each entry that is skipped. */
  readonly onWarning?: (message: string) => void;
}

/** The first few of a schema's complaints, each after its key. */
export function describeIssues(issues: readonly { path: readonly PropertyKey[]; message: string }[]): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

/** Parses the entries that are sound, and says what is wrong with each of the others. */
export function parseEntries(entries: readonly unknown[], name: string): { models: ModelInfo[]; skipped: string[] } {
  const models: ModelInfo[] = [];
  const skipped: string[] = [];
  for (const [index, entry] of entries.entries()) {
    const { data: model, error } = modelInfoSchema.safeParse(entry);
    if (error) {
      const label = isObject(entry) && typeof entry.slug === "string" ? JSON.stringify(entry.slug) : index + 1;
      skipped.push(`Skipped entry ${label} of ${name}: ${describeIssues(error.issues)}.`);
      continue;
    }
    const instructions_template = model.model_messages?.instructions_template ?? BASE_INSTRUCTIONS;
    models.push({
      ...model,
      // `persistent` is a mode of another client, not a value that the API takes.
      supported_reasoning_levels: model.supported_reasoning_levels.filter(({ effort }) => effort !== "persistent"),
      model_messages: { ...model.model_messages, instructions_template },
    });
  }
  return { models, skipped };
}

/**
 * Reads a catalog, `{"models": [...]}`, from JSON text or parsed data. A broken entry is skipped with a warning. A
 * catalog that is unparsable or has no usable entry throws `invalid_config`.
 */
export function parseCatalog(json: unknown, options: ParseCatalogOptions = {}): ModelInfo[] {
  const { name = "the model catalog", onWarning } = options;
  function refuse(problem: string): never {
    throw new WindlassError("invalid_config", `Cannot use ${name}: ${problem}`, {
      hint: 'A catalog is JSON of the form {"models": [...]} with at least one complete entry.',
    });
  }
  let data = json;
  if (typeof json === "string") {
    // Trimming also drops a byte order mark.
    const text = json.trim();
    if (!text) refuse("it is empty.");
    try {
      data = JSON.parse(text);
    } catch (error) {
      refuse(`it is not valid JSON (${errorMessage(error)}).`);
    }
  }
  if (!isObject(data) || !Array.isArray(data.models)) refuse('it has no "models" list.');
  const { models, skipped } = parseEntries(data.models, name);
  if (models.length === 0) refuse(skipped[0] ? `no entry is usable. ${skipped[0]}` : 'its "models" list is empty.');
  for (const warning of skipped) onWarning?.(warning);
  return models;
}
