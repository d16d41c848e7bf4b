import { mkdirSync, mkdtempSync, statfsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFailure } from "./failures.ts";
import { tableField } from "./mounts.ts";
import type { Namespaces } from "./namespaces.ts";
import type { Scratch } from "./scratch.ts";
import { runProgram } from "./spawn.ts";

const OVERLAY_TYPE = 0x794c7630;

/** The options with which `mount` follows a table to the letter: no helpers, no records and no resolving of links. */
export const MOUNT_ALL: readonly string[] = ["--all", "--internal-only", "--no-mtab", "--no-canonicalize"];

/** Overlays that let commands read the user's caches and write to them, while the changes stay in the session. */
export class Overlays {
  readonly #namespaces: Namespaces;
  readonly #scratch: Scratch;
  /** By cache. It is undefined where the kernel or the disk allows no overlay, and the cache is then read-only. */
  readonly #mounted = new Map<string, string | undefined>();

  constructor(namespaces: Namespaces, scratch: Scratch) {
    this.#namespaces = namespaces;
    this.#scratch = scratch;
  }

  of(cache: string): string | undefined {
    return this.#mounted.get(cache);
  }

  /** Mounts those that are new, and makes the others see what the host has added to their caches. */
  async update(caches: readonly string[], mount: string): Promise<void> {
    if ([...this.#mounted.values()].some(Boolean)) {
      // An overlay remembers which names were missing, until it is mounted again.
      await this.#run([mount, ...MOUNT_ALL, "--types", "overlay", "--options", "remount", "--options-mode", "ignore"]);
    }
    const added = caches.filter((cache) => !this.#mounted.has(cache));
    if (added.length === 0) return;
    const batch = mkdtempSync(`${this.#scratch.folder("caches")}/`);
    const rows = added.map((cache, index) => {
      const folder = join(batch, String(index));
      for (const name of ["upper", "work", "merged"]) mkdirSync(join(folder, name), { recursive: true });
      // The link keeps a comma or a colon in the cache's path out of the options.
      symlinkSync(cache, join(folder, "lower"));
      const at = tableField(folder);
      return `overlay ${at}/merged overlay lowerdir=${at}/lower,upperdir=${at}/upper,workdir=${at}/work,userxattr,volatile 0 0\n`;
    });
    writeFileSync(join(batch, "table"), rows.join(""));
    await this.#run([mount, ...MOUNT_ALL, "--fstab", join(batch, "table")]);
    for (const [index, cache] of added.entries()) {
      const merged = join(batch, String(index), "merged");
      const works =
        statfsSync(this.#namespaces.root + merged).type === OVERLAY_TYPE && statfsSync(merged).type !== OVERLAY_TYPE;
      this.#mounted.set(cache, works ? merged : undefined);
    }
  }

  async #run(argv: readonly string[]): Promise<void> {
    try {
      await runProgram([...this.#namespaces.enter("-p", "-m"), ...argv]);
    } catch (error) {
      // If the kernel refuses the overlay, the cache stays read-only. A shortage of resources is temporary, so it must
      // not be remembered as a refusal.
      const failure = startFailure(error, "");
      if (failure.retryable) throw failure;
    }
  }
}
