import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseCatalog } from "@windlass/models-manager";
import { type ModelInfo, WindlassError } from "@windlass/protocol";
import { didYouMean, errorMessage } from "@windlass/protocol/internal";
import type { Hook } from "../hooks/types.ts";
import { type Blame, checkConfig } from "./check-config.ts";
import { checkLayer, configError, isTable, type Layer, type RawTable } from "./check-layer.ts";
import { findHome } from "./home.ts";
import { PERMISSION_PROFILES } from "./keys/sandbox.ts";
import { readFileLayer, readOverrideLayer, readUserFile } from "./read-layers.ts";
import type { Config, LoadSettingsOptions, Settings } from "./types.ts";

const USER_FILE = "config.toml";
const PROFILE_SUFFIX = ".config.toml";
/** How many ignored keys the warning names. */
const NAMED_KEYS = 6;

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
  if (!/[/\\\0]/.test(profile)) return join(home, profile + PROFILE_SUFFIX);
  throw new WindlassError("invalid_config", `The profile ${JSON.stringify(profile)} is a path, not a name.`, {
    hint: `A profile NAME is the file NAME.config.toml in ${home}.`,
  });
}

function missingProfile(profile: string, home: string): WindlassError {
  const files = existsSync(home) ? readdirSync(home) : [];
  const names = files.filter((name) => name.endsWith(PROFILE_SUFFIX)).map((name) => basename(name, PROFILE_SUFFIX));
  const others = names.length > 0 ? `The profiles are ${names.join(", ")}.` : "Create that file, or choose no profile.";
  return new WindlassError(
    "invalid_config",
    `There is no profile ${profile}: ${profileFile(home, profile)} does not exist.`,
    {
      hint: didYouMean(profile, names) ?? others,
    },
  );
}

async function readFiles(home: string, { ignoreUserConfig, profile }: LoadSettingsOptions): Promise<Layer[]> {
  const user = ignoreUserConfig ? undefined : await readFileLayer(join(home, USER_FILE));
  const layers = user ? [user] : [];
  if (profile === undefined) return layers;
  const file = profileFile(home, profile);
  const layer = await readFileLayer(file);
  if (layer) return [...layers, layer];
  const table = ["profiles", profile];
  if (user && sets(user, table)) throw configError(user.source, table, "is not read", `Move its keys to ${file}.`);
  throw missingProfile(profile, home);
}

/** One line about everything that is ignored, so that a copied Codex config does not fill the screen on every run. */
function summarise(ignored: ReadonlyMap<string, string>): string[] {
  if (ignored.size <= 1) return [...ignored.values()];
  const names = [...ignored.keys()];
  const more = names.length > NAMED_KEYS ? ` and ${names.length - NAMED_KEYS} more` : "";
  const list = `${names.slice(0, NAMED_KEYS).join(", ")}${more}`;
  return [`${names.length} settings are ignored: ${list}. Run \`windlass doctor\` for the reasons.`];
}

/** Turns `default_permissions` into a sandbox mode. As in Codex, `sandbox_mode` wins in whichever layer it stands. */
function withPermissionProfile(config: Config, ignored: Map<string, string>): Config {
  if (!config.default_permissions) return config;
  const mode = PERMISSION_PROFILES[config.default_permissions];
  if (config.sandbox_mode && config.sandbox_mode !== mode) {
    ignored.set(
      "default_permissions",
      `default_permissions is ignored, because sandbox_mode is ${config.sandbox_mode}.`,
    );
  }
  return { sandbox_mode: mode, ...config };
}

function namedFile(key: "model_instructions_file" | "model_catalog_json", file: string, blame: Blame): string {
  const text = readUserFile(file);
  if (text?.trim()) return text;
  throw blame([key], `names ${file}, which ${text === undefined ? "does not exist" : "is empty"}`);
}

function readCatalog(file: string, blame: Blame, ignored: Map<string, string>): readonly ModelInfo[] {
  const text = namedFile("model_catalog_json", file, blame);
  try {
    let skipped = 0;
    const onWarning = (warning: string): void => void ignored.set(`a catalog entry (${++skipped})`, warning);
    return parseCatalog(text, { name: file, onWarning });
  } catch (error) {
    throw blame(["model_catalog_json"], "names no usable catalog", errorMessage(error));
  }
}

/** The hooks of a file and of the layers. Lists elsewhere replace each other, but a profile must not drop a guard. */
async function loadHooks(
  file: string | undefined,
  layers: readonly Layer[],
  ignore: (key: string, message: string) => void,
): Promise<readonly Hook[] | undefined> {
  const text = file && existsSync(file) ? readUserFile(file) : undefined;
  const sources = layers.flatMap(({ source, table: { hooks } }) => (hooks === undefined ? [] : { source, hooks }));
  if (text === undefined && sources.length === 0) return undefined;
  const { parseHooksFile, readHooks } = await import("../hooks/read-hooks.ts");
  return readHooks([...(file && text ? [parseHooksFile(file, text, ignore)] : []), ...sources], ignore);
}

/** Reads `config.toml`, the profile and the overrides, each over the one before. Rejects with `invalid_config`. */
export async function loadSettings(options: LoadSettingsOptions = {}): Promise<Settings> {
  const { env = process.env, strict = false, overrides = [] } = options;
  const home = findHome(options.home, env);
  const ignored = new Map<string, string>();
  const files = await readFiles(home, options);
  const layers = [...files, ...(await Promise.all(overrides.map(readOverrideLayer)))];

  const merged: Record<string, unknown> = Object.create(null);
  const ignore = (key: string, message: string): void => {
    if (strict) throw new WindlassError("invalid_config", message);
    ignored.set(key, message);
  };
  for (const layer of layers) {
    const { hooks: _hooks, ...keys } = checkLayer(layer, { env, strict, ignore });
    mergeInto(merged, keys);
  }
  const config = withPermissionProfile(merged, ignored);
  const blame: Blame = (path, problem, hint) =>
    configError(layers.findLast((layer) => sets(layer, path))?.source ?? home, path, problem, hint);
  checkConfig(config, blame);

  const { model_instructions_file: instructionsFile, model_catalog_json: catalogFile } = config;
  const instructions = instructionsFile
    ? namedFile("model_instructions_file", instructionsFile, blame).trim()
    : config.instructions || undefined;
  const catalog = catalogFile ? readCatalog(catalogFile, blame, ignored) : undefined;
  const hooksFile = options.ignoreUserConfig ? undefined : join(home, "hooks.json");
  const hooks = config.features?.hooks === false ? undefined : await loadHooks(hooksFile, layers, ignore);
  const upper = layers.filter((layer) => layer.source !== join(home, USER_FILE));
  const overridden = [...new Set(upper.flatMap((layer) => Object.keys(layer.table)))];
  const settings = {
    home,
    config,
    overridden,
    instructions,
    catalog,
    hooks,
    files: files.map((layer) => layer.source),
  };
  // Not enumerable, so that logging the settings does not print every key in the environment.
  return Object.defineProperty(
    { ...settings, ignored: [...ignored.values()], warnings: summarise(ignored), env },
    "env",
    { enumerable: false },
  );
}
