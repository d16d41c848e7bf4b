import { mkdirSync } from "node:fs";
import type { Environment } from "@windlass/protocol";
import { createQueue } from "@windlass/protocol/internal";
import type { Policy } from "../policy/policy.ts";
import { userHomes } from "../policy/protected-paths.ts";
import { entryAt, isWithinAny, realPath } from "../policy/real-path.ts";
import { hostSockets } from "./host-sockets.ts";
import { buildLayout, type Layout, type Survey } from "./layers.ts";
import { Repositories } from "./repositories.ts";
import { gainedEnvFile, pathsOf, type Scan, scanFolders } from "./scan.ts";
import type { Scratch } from "./scratch.ts";

/** A workspace of up to this many folders is checked before and after every command. */
const SMALL_WORKSPACE = 256;
/**
 * How long the scan of a large workspace stays valid, for each folder. This keeps scanning to a few percent of the
 * time.
 */
const FRESH_MS_PER_FOLDER = 0.1;

/** Changes when one of the paths appears, goes or is replaced. */
function fingerprint(paths: readonly string[]): string {
  return paths
    .map((path) => {
      const entry = entryAt(path);
      // A file that is deleted and made again loses its mount, and often gets the same inode number.
      return entry ? `${entry.ino} ${entry.mode} ${entry.isDirectory() ? entry.birthtimeMs : entry.ctimeMs},` : ",";
    })
    .join("");
}

/** The paths of the rules that matter. A credential file in a folder that is hidden anyway does not. */
function watchedRules(policy: Policy): string[] {
  const { rules } = policy.readRules();
  const shown = [...policy.readRules().roots, ...Object.values(policy.toolchains()).flat()];
  return [...rules.keys()].filter((path) => isWithinAny(path, shown));
}

function summary({ scan, gitPaths, hostSockets, unixSockets }: Survey): string {
  return [pathsOf(scan, "env"), pathsOf(scan, "sealed"), gitPaths, hostSockets, unixSockets].flat().join("\0");
}

/** Keeps a session's layout up to date, without reading a large workspace for each command. */
export class LayoutCache {
  readonly #env: Environment;
  readonly #scratch: Scratch;
  readonly #hasProcesses: () => boolean;
  readonly #repositories = new Repositories();
  readonly #queue = createQueue();
  #scan: Scan | undefined;
  #last: { policy: Policy; layout: Layout; summary: string; paths: string[]; fingerprint: string } | undefined;
  #stale = true;
  /** The policy of the commands that may have written something since the last check. */
  #writing: Policy | undefined;
  /** Sockets that are older than this belong to the host. */
  #since = 0;

  constructor(env: Environment, scratch: Scratch, hasProcesses: () => boolean) {
    this.#env = env;
    this.#scratch = scratch;
    this.#hasProcesses = hasProcesses;
  }

  /** Makes the next layout a new one, from a look at the whole workspace. */
  invalidate(): void {
    this.#stale = true;
  }

  /** Calls `start` with the layout for a command that starts now. Nothing is checked until it has settled. */
  use<T>(policy: Policy, start: (layout: Layout) => Promise<T>): Promise<T> {
    return this.#queue(async () => {
      try {
        const layout = await this.#refresh(policy);
        if (policy.mode === "workspace-write") this.#writing = policy;
        return await start(layout);
      } catch (error) {
        this.#stale = true;
        throw error;
      }
    });
  }

  /**
   * Disables the hooks and settings that commands have added to Git folders. Without `always`, a large workspace is
   * checked later.
   */
  check(always: boolean): Promise<void> {
    return this.#queue(async () => {
      if (this.#writing && (always || this.#folders <= SMALL_WORKSPACE)) await this.#look(this.#writing);
    });
  }

  /** What the user should know about the changes that checks have made. */
  takeWarnings(): string[] {
    return this.#repositories.takeWarnings();
  }

  get #folders(): number {
    return this.#scan?.listings.size ?? 0;
  }

  async #look(policy: Policy): Promise<Scan> {
    // Asked first, because a command that ends during the scan may have written behind it.
    const busy = this.#writing !== undefined && this.#hasProcesses();
    this.#scan = await scanFolders(policy, userHomes(this.#env).map(realPath), this.#scan);
    const writable = this.#writing && [...this.#writing.writableRoots, this.#scratch.tmp()];
    if (writable && this.#repositories.disarmNew(this.#scan, writable) && !busy) this.#writing = undefined;
    return this.#scan;
  }

  async #refresh(policy: Policy): Promise<Layout> {
    // Only a folder that exists can be protected, and a command must not be the one to create it.
    if (policy.home && isWithinAny(policy.home, policy.writableRoots)) {
      mkdirSync(policy.home, { recursive: true, mode: 0o700 });
    }
    const [last, stale] = [this.#last, this.#stale];
    this.#stale = false;
    if (stale) policy.toolchains(last !== undefined);
    const unchanged = !stale && last?.policy === policy && last.fingerprint === fingerprint(last.paths);
    let scan = this.#scan;
    const age = performance.now() - (scan?.finishedAt ?? 0);
    const isDue = this.#folders <= SMALL_WORKSPACE || age > this.#folders * FRESH_MS_PER_FOLDER;
    if (!scan || !unchanged || isDue || gainedEnvFile(scan, policy.cwd)) {
      scan = await this.#look(policy);
      const hasNewRoots = String(policy.workspaceRoots) !== String(last?.policy.workspaceRoots);
      if (!this.#writing || hasNewRoots) this.#repositories.trust(policy, scan, stale);
      if (stale && !this.#hasProcesses()) this.#since = Date.now() - 10;
    }

    const sockets = hostSockets(pathsOf(scan, "socket"), this.#since);
    const isInSight = (path: string): boolean =>
      !isWithinAny(path, [this.#scratch.tmp()]) && policy.ruleFor(path) === "readable";
    const survey: Survey = {
      scan,
      gitPaths: this.#repositories.protectedPaths,
      hostSockets: sockets.paths.filter(isInSight),
      unixSockets: scan.complete && !(policy.networkAccess && sockets.abstract),
    };
    if (unchanged && last.summary === summary(survey)) return last.layout;

    // Taken first, so that a change while the layout is worked out shows as a change next time.
    const named = [...watchedRules(policy), ...pathsOf(scan, "env")];
    const before = fingerprint(named);
    const layout = buildLayout(policy, survey, this.#env);
    // Toolchains are looked for again at each turn and after each approved command, which is often enough.
    const skipped = new Set([...named, ...Object.values(policy.toolchains()).flat()]);
    const used = [...layout.sources, ...layout.pinned, ...layout.layers.map(({ path }) => path)];
    const more = used.filter((path) => !skipped.has(path));
    const paths = [...named, ...more];
    this.#last = { policy, layout, summary: summary(survey), paths, fingerprint: before + fingerprint(more) };
    return layout;
  }
}
