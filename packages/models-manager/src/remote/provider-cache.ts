import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isObject } from "@windlass/protocol/internal";

/** What is remembered about one provider. */
export interface ProviderCache {
  /** The value, unless it is absent, of the wrong shape or older than `maxAgeMs`. */
  get<T>(key: string, maxAgeMs: number, isValid: (value: unknown) => value is T): T | undefined;
  /** With `share` false, the value stays in this cache's memory. */
  set(key: string, value: unknown, share?: boolean): void;
}

const VERSION = 1;

function readEntries(file: string, id: string): Record<string, unknown> {
  try {
    const stored: unknown = JSON.parse(readFileSync(file, "utf8"));
    if (isObject(stored) && stored.version === VERSION && stored.id === id && isObject(stored.entries)) {
      return stored.entries;
    }
  } catch {
    // A missing or corrupt cache is an empty one.
  }
  return {};
}

function writeEntries(file: string, id: string, entries: Record<string, unknown>): void {
  const draft = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, JSON.stringify({ version: VERSION, id, entries }), { mode: 0o600, flag: "wx" });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Opens a provider's cache: one private file in `location.dir`, or memory alone without a location. */
export function openProviderCache(location?: { readonly dir: string; readonly id: string }): ProviderCache {
  // The file also holds the whole id, so two ids that share a name never read each other's entries.
  const disk = location && {
    id: location.id,
    file: join(location.dir, `models-${location.id.replace(/\W+/g, "-").slice(0, 160)}.json`),
  };
  const load = (): Record<string, unknown> => (disk ? readEntries(disk.file, disk.id) : {});
  let entries: Record<string, unknown> | undefined;
  return {
    get(key, maxAgeMs, isValid) {
      entries ??= load();
      const entry = entries[key];
      if (!isObject(entry) || typeof entry.at !== "number") return undefined;
      return Math.abs(Date.now() - entry.at) < maxAgeMs && isValid(entry.value) ? entry.value : undefined;
    },
    set(key, value, share = true) {
      const entry = { [key]: { at: Date.now(), value } };
      entries = { ...(entries ?? load()), ...entry };
      try {
        // Read again, to keep what other processes have written since.
        if (disk && share) writeEntries(disk.file, disk.id, { ...load(), ...entry });
      } catch {
        // A cache that cannot be written costs the next process one look-up.
      }
    },
  };
}
