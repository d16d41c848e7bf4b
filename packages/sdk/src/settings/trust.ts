import { appendFileSync, mkdirSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { projectFolders } from "@windlass/tools";
import { keyName } from "./check-layer.ts";
import { readUserFile } from "./read-layers.ts";
import { type ResolvedSettings, resolveSettings } from "./resolve.ts";
import type { Config, HomeOptions } from "./types.ts";

/** Whether the model may write in a folder by default. */
export type FolderTrust = "trusted" | "untrusted";

/** Append-only, so that processes that answer at the same time lose nothing. A folder's last line counts. */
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
  return (readUserFile(join(home, TRUST_FILE)) ?? "").split("\n").flatMap((line): [string, FolderTrust][] => {
    if (line === "") return [];
    try {
      const { folder, trust } = JSON.parse(line) as { folder: string; trust: unknown };
      return [[folder, trust === "trusted" ? trust : "untrusted"]];
    } catch {
      // A line that a crash cut off names no folder for certain, so it gives no answer.
      return [];
    }
  });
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
    throw new WindlassError("invalid_argument", "There is nowhere to store trust.", { hint: "Pass settings or home." });
  }
  const real = realPath(folder);
  const configured = new Map(configuredAnswers(config)).get(real);
  if (configured && configured !== trust) {
    throw new WindlassError("invalid_config", `The settings mark ${real} as ${configured}.`, {
      hint: `Change trust_level under [${keyName(["projects", real])}] in config.toml.`,
    });
  }
  if (new Map(storedAnswers(home)).get(real) === trust) return;
  const file = join(home, TRUST_FILE);
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    // The line end comes first, so that a torn or hand-edited last line cannot swallow this one.
    appendFileSync(file, `\n${JSON.stringify({ folder: real, trust })}`, { mode: 0o600 });
  } catch (cause) {
    throw new WindlassError("storage", `${file} cannot be written: ${errorMessage(cause)}`, { cause });
  }
}
