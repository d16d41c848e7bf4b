import type { Environment, ModelInfo } from "@windlass/protocol";
import type { Hook } from "../hooks/types.ts";
import type { CONFIG } from "./keys/config.ts";
import type { ValueOf } from "./shapes.ts";

/** The checked keys of `config.toml`, under their own names. */
export type Config = ValueOf<typeof CONFIG>;

/** One `[model_providers.ID]` table. */
export type ProviderConfig = NonNullable<Config["model_providers"]>[string];

/** What {@link loadSettings} takes. */
export interface LoadSettingsOptions {
  /** The default is `$WINDLASS_HOME`, else `~/.windlass`. */
  readonly home?: string;
  /** The default is `process.env`. */
  readonly env?: Environment;
  /** Lays `NAME.config.toml` of the home over `config.toml`. */
  readonly profile?: string;
  /** `key=value` strings, as `-c` takes them: a dotted key, and a TOML value or else plain text. Later ones win. */
  readonly overrides?: readonly string[];
  /** Makes an unknown key an error instead of a warning. */
  readonly strict?: boolean;
  /** Skips `config.toml` and `hooks.json`. */
  readonly ignoreUserConfig?: boolean;
}

/** The user's settings. */
export interface Settings {
  readonly home: string;
  /** The environment that sessions use unless they are given another. */
  readonly env: Environment;
  /** All layers merged, with absolute paths. */
  readonly config: Config;
  /** The top-level keys that the profile or an override sets: choices for this run, not standing defaults. */
  readonly overridden: readonly string[];
  /** The text of `model_instructions_file`, else `instructions`. */
  readonly instructions?: string;
  /** The entries of `model_catalog_json`. */
  readonly catalog?: readonly ModelInfo[];
  /** The hooks of `hooks.json` and of every layer. */
  readonly hooks?: readonly Hook[];
  /** The TOML files that were read. */
  readonly files: readonly string[];
  /** One sentence for each key or catalog entry that is ignored, with the reason. */
  readonly ignored: readonly string[];
  /** At most one line, which sums up `ignored`. A session reports it as a `warning` event of its first turn. */
  readonly warnings: readonly string[];
}

/** Where a function finds the user's settings and data. */
export interface HomeOptions {
  /** Without it, no config file is read. */
  readonly settings?: Settings;
  /** Where rollouts, trust and the model cache are kept. The default is the home of `settings`, else nowhere. */
  readonly home?: string;
  /** The default is the environment of `settings`, else `process.env`. */
  readonly env?: Environment;
}
