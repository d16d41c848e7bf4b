import { findHome } from "./home.ts";
import type { HomeOptions, Settings } from "./types.ts";

/** The settings in effect: those that were loaded, or none, with the options `home` and `env` laid over them. */
export interface ResolvedSettings extends Omit<Settings, "home" | "files" | "ignored"> {
  /** Set only when the caller has named a home or handed in settings. Nothing is read or written without it. */
  readonly home: string | undefined;
}

/** Fills in the defaults of {@link HomeOptions}. */
export function resolveSettings({ settings, home, env = settings?.env ?? process.env }: HomeOptions): ResolvedSettings {
  return {
    config: {},
    overridden: [],
    warnings: [],
    ...settings,
    env,
    home: home ? findHome(home, env) : settings?.home,
  };
}
