import { join } from "node:path";
import { parseCatalog } from "@windlass/models-manager";
import { type ModelInfo, WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { type Blame, checkConfig } from "./check-config.ts";
import { checkLayer, configError, isTable, keyName, type Layer, type RawTable } from "./check-layer.ts";
import { findHome } from "./home.ts";
import { readFileLayer, readOverrideLayer, readUserFile } from "./read-layers.ts";
import type { Config, LoadSettingsOptions, Settings } from "./types.ts";

const USER_FILE = "config.toml";

/** Tables merge key by key; anything else, a list too, is replaced. */
function mergeInto(lower: Record<string, unknown>, upper: RawTable): void {
  for (const [key, value] of Object.entries(upper)) {
    const below = lower[key];
    if (isTable(below) && isTable(value)) mergeInto(below, value);
    else lower[key] = value;
  }
}

function sets(layer: Layer | undefined, path: readonly string[]): boolean {
  return path.reduce<unknown>((value, key) => (isTable(value) ? value[key] : undefined), layer?.table) !== undefined;
}

function profileFile(home: string, profile: string): string {
  if (!/[/\\\0]/.test(profile)) return join(home, `${profile}.config.toml`);
  throw new WindlassError("invalid_config", `The profile ${JSON.stringify(profile)} is a path, not a name.`, {
    hint: `A profile NAME is the file NAME.config.toml in ${home}.`,
  });
}

async function readFiles(home: string, options: LoadSettingsOptions, warnings: Map<string, string>): Promise<Layer[]> {
  const user = options.ignoreUserConfig ? undefined : await readFileLayer(join(home, USER_FILE));
  if (!options.profile) return user ? [user] : [];
  const file = profileFile(home, options.profile);
  const profile = await readFileLayer(file);
  const table = ["profiles", options.profile];
  if (user && sets(user, table) && !profile) {
    throw configError(user.source, table, "is not read", `Move its keys to ${file}.`);
  }
  if (!profile) warnings.set(keyName(table), `The profile ${options.profile} changes nothing: there is no ${file}.`);
  return [user, profile].filter((layer) => layer !== undefined);
}

function namedFile(key: "model_instructions_file" | "model_catalog_json", file: string, blame: Blame): string {
  const text = readUserFile(file);
  if (text?.trim()) return text;
  throw blame([key], `names ${file}, which ${text === undefined ? "does not exist" : "is empty"}`);
}

function readCatalog(file: string, blame: Blame, warnings: Map<string, string>): readonly ModelInfo[] {
  const text = namedFile("model_catalog_json", file, blame);
  try {
    return parseCatalog(text, { name: file, onWarning: (warning) => warnings.set(warning, warning) });
  } catch (error) {
    throw blame(["model_catalog_json"], "names no usable catalog", errorMessage(error));
  }
}

/** Reads `config.toml`, the profile and the overrides, each over the one before. Rejects with `invalid_config`. */
export async function loadSettings(options: LoadSettingsOptions = {}): Promise<Settings> {
  const { env = process.env, strict = false, overrides = [] } = options;
  const home = findHome(options.home, env);
  const warnings = new Map<string, string>();
  const files = await readFiles(home, options, warnings);
  const layers = [...files, ...(await Promise.all(overrides.map(readOverrideLayer)))];

  const merged: Record<string, unknown> = Object.create(null);
  const warn = (key: string, message: string): void => void warnings.set(key, message);
  for (const layer of layers) mergeInto(merged, checkLayer(layer, { env, strict, warn }));
  const config: Config = merged;
  const blame: Blame = (path, problem, hint) =>
    configError(layers.findLast((layer) => sets(layer, path))?.source ?? home, path, problem, hint);
  checkConfig(config, blame);

  const { model_instructions_file: instructionsFile, model_catalog_json: catalogFile } = config;
  const instructions = instructionsFile
    ? namedFile("model_instructions_file", instructionsFile, blame).trim()
    : config.instructions || undefined;
  const catalog = catalogFile ? readCatalog(catalogFile, blame, warnings) : undefined;
  const upper = layers.filter((layer) => layer.source !== join(home, USER_FILE));
  const overridden = [...new Set(upper.flatMap((layer) => Object.keys(layer.table)))];
  const settings = { home, config, overridden, instructions, catalog, files: files.map((layer) => layer.source) };
  // Not enumerable, so that logging the settings does not print every key in the environment.
  return Object.defineProperty({ ...settings, warnings: [...warnings.values()], env }, "env", { enumerable: false });
}
