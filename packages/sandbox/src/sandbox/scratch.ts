import { accessSync, constants, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Environment, WindlassError } from "@windlass/protocol";
import { entryAt, ifReachable, isWithin } from "../policy/real-path.ts";
import { type SessionTmp, sessionsFolders } from "../policy/session-tmp.ts";
import { SYSTEM_FOLDERS } from "./programs.ts";
import type { Watchdog } from "./watchdog.ts";

/** Makes the folder if need be, and says whether it is this user's alone. Another user could have made it first. */
function claim(folder: string): boolean {
  if (ifReachable(() => entryAt(dirname(folder))?.isDirectory()) !== true) return false;
  try {
    accessSync(dirname(folder), constants.W_OK);
  } catch {
    // A read-only disk has an error of its own, and any failure here only moves the choice to the next folder.
    return false;
  }
  if (!entryAt(folder)) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const entry = entryAt(folder);
  return entry?.isDirectory() === true && entry.uid === process.getuid?.() && (entry.mode & 0o077) === 0;
}

/** A session's folder on the host, for its `/tmp`, its home and its caches. It is made on first use. */
export class Scratch implements SessionTmp {
  readonly written: Map<string, string> = new Map();
  readonly #env: Environment;
  readonly #cwd: string;
  #closed = false;
  #root: string | undefined;
  #watchdog: Watchdog | undefined;

  constructor(env: Environment, cwd: string) {
    this.#env = env;
    this.#cwd = cwd;
  }

  get existing(): string | undefined {
    return this.#root && join(this.#root, "tmp");
  }

  tmp(): string {
    return this.folder("tmp");
  }

  /** The real path of a folder in it, which is made if need be. */
  folder(name: string): string {
    if (this.#closed) throw new WindlassError("tool_failed", "The session is closed.");
    this.#root ??= this.#create();
    const path = join(this.#root, name);
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  }

  /** The watchdog that also removes this folder. Its module is passed in, because most runs never load it. */
  guardedBy(Guard: typeof Watchdog): Watchdog {
    this.#watchdog ??= new Guard(this.folder(""), SYSTEM_FOLDERS.join(":"));
    return this.#watchdog;
  }

  /** Removes the folder for good. */
  async close(): Promise<void> {
    const [root, watchdog] = [this.#root, this.#watchdog];
    this.#closed = true;
    this.#root = this.#watchdog = undefined;
    if (watchdog) await watchdog.close();
    else if (root) rmSync(root, { recursive: true, force: true });
  }

  #create(): string {
    const candidates = sessionsFolders(this.#env);
    const parent = [...candidates.filter((folder) => !isWithin(folder, this.#cwd)), ...candidates].find(claim);
    if (parent) return mkdtempSync(`${parent}/`);
    throw new WindlassError(
      "tool_failed",
      `No temporary folder can be made at ${candidates.join(" or ")}. Set TMPDIR.`,
    );
  }
}
