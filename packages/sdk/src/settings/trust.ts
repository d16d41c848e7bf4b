import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { projectFolders } from "@windlass/tools";
import { keyName } from "./check-layer.ts";
import { appendHomeLog, readHomeLog } from "./home-log.ts";
import { type ResolvedSettings, resolveSettings } from "./resolve.ts";
import type { Config, HomeOptions } from "./types.ts";

/** Whether the model may write in a folder by default. */
export type FolderTrust = "trusted" | "untrusted";

/** A folder's last line counts. */
const TRUST_FILE = "trust.jsonl";

/** A folder without links, or just made absolute when it is gone. */
export function realPath(folder: string): string {
  try {
    return realpathSync.native(folder);
  } catch {
    return resolve(folder);
  }
}

function storedAnswers(home: string): [string, FolderTrust][] {
  return readHomeLog(home, TRUST_FILE).map(({ folder, trust }) => [
    String(folder),
    trust === "trusted" ? trust : "untrusted",
  ]);
}

function configuredAnswers(config: Config): [string, FolderTrust][] {
  return Object.entries(config.projects ?? {}).flatMap(([folder, { trust_level }]): [string, FolderTrust][] =>
    trust_level ? [[realPath(folder), trust_level]] : [],
  );
}

/**
 * The user's answer for a folder, or else for the nearest parent within its git repository. `[projects]` in the
 * settings wins over what {@link setFolderTrust} stored.
 */
export function folderTrust(folder: string, options: HomeOptions = {}): FolderTrust | undefined {
  return trustOf(folder, resolveSettings(options));
}

/** {@link folderTrust}, for settings that are already resolved. */
export function trustOf(folder: string, { config, home }: ResolvedSettings): FolderTrust | undefined {
  const answers = new Map([...(home ? storedAnswers(home) : []), ...configuredAnswers(config)]);
  if (answers.size === 0) return undefined;
  return projectFolders(realPath(folder))
    .map((candidate) => answers.get(candidate))
    .findLast((answer) => answer !== undefined);
}

/** Stores the answer for a folder in the home. `config.toml` is never rewritten. */
export function setFolderTrust(folder: string, trust: FolderTrust, options: HomeOptions): void {
  const { config, home } = resolveSettings(options);
  if (!home) {
    throw new WindlassError("invalid_argument", "Trust cannot be stored without a Windlass home.", {
      hint: "Pass settings or home.",
    });
  }
  const real = realPath(folder);
  const configured = new Map(configuredAnswers(config)).get(real);
  if (configured && configured !== trust) {
    throw new WindlassError("invalid_config", `The settings mark ${real} as ${configured}.`, {
      hint: `Change trust_level under [${keyName(["projects", real])}] in config.toml.`,
    });
  }
  if (new Map(storedAnswers(home)).get(real) === trust) return;
  appendHomeLog(home, TRUST_FILE, { folder: real, trust });
}
