import type { ChildProcess } from "node:child_process";
import { closeSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { Server } from "node:net";
import { join } from "node:path";
import type { Environment } from "@windlass/protocol";
import { createQueue } from "@windlass/protocol/internal";
import type { Policy } from "../policy/policy.ts";
import { innermost, isWithinAny, realPath } from "../policy/real-path.ts";
import { startFailure, unavailable } from "./failures.ts";
import type { Layout } from "./layers.ts";
import { GIT_IGNORE_PATH, type MountPlan, planMounts } from "./mounts.ts";
import { findPrograms, type Namespaces, openNamespaces, type Programs } from "./namespaces.ts";
import { Overlays } from "./overlays.ts";
import type { Launch, Sandbox } from "./sandbox.ts";
import type { Scratch } from "./scratch.ts";
import { seccompFilter } from "./seccomp.ts";
import { runProgram } from "./spawn.ts";
import { type OwnPlaces, withOwnPlaces } from "./variables.ts";
import { asUser, makeView } from "./view.ts";
import { Watchdog } from "./watchdog.ts";

/** These make a program load code or a locale, so they are set only once it is confined. */
const LOADER_VARIABLE = /^LD_|^(GCONV_PATH|LOCPATH|NLSPATH|LANG|LC_ALL)$/;

function namespaceHint(bwrap: string): string {
  return `Bubblewrap needs unprivileged user namespaces. On Ubuntu 24.04 and later, allow them with these two commands:
  echo 'abi <abi/4.0>, profile bwrap ${bwrap} flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap
  sudo apparmor_parser -r /etc/apparmor.d/bwrap
In a container, allow them, or choose danger-full-access and let the container be the sandbox.`;
}

/** The files as commands see them under one layout. Open descriptors keep its namespaces. */
interface View {
  readonly layout: Layout;
  readonly terminal: string | undefined;
  readonly programs: Programs;
  readonly plan: MountPlan;
  readonly filter: string;
  readonly descriptors: readonly number[];
  readonly places: OwnPlaces;
}

/**
 * Each command joins the session's namespaces and gets a locked copy of the current view from bubblewrap.
 * Mounts are slow to make and quick to copy, so a view is made once for each layout.
 */
class Bubblewrap implements Sandbox {
  readonly #env: Environment;
  readonly #namespaces: Namespaces;
  readonly #scratch: Scratch;
  readonly #overlays: Overlays;
  readonly #queue = createQueue();
  readonly #relays: ChildProcess[] = [];
  #view: View | undefined;

  constructor(env: Environment, namespaces: Namespaces, scratch: Scratch) {
    this.#env = env;
    this.#namespaces = namespaces;
    this.#scratch = scratch;
    this.#overlays = new Overlays(namespaces, scratch);
  }

  isAlive(): boolean {
    return this.#namespaces.isAlive();
  }

  hasProcesses(): boolean {
    return this.#namespaces.hasProcesses();
  }

  close(): Promise<void> {
    return this.#queue(() => {
      this.#dropView();
      for (const relay of this.#relays.splice(0)) relay.kill("SIGKILL");
      return this.#namespaces.close();
    });
  }

  confine<T>(policy: Policy, layout: Layout, launch: Launch, start: (launch: Launch) => Promise<T>): Promise<T> {
    return this.#queue(async () => {
      // A terminal has a name only in a view that was made with it.
      if (this.#view?.layout !== layout || this.#view.terminal !== launch.terminal) {
        this.#dropView();
        this.#view = await this.#makeView(policy, layout, launch.terminal);
      }
      return start(this.#commandLine(policy, launch, this.#view));
    });
  }

  async expose(server: Server, port: number): Promise<number | undefined> {
    const { startRelay } = await import("../network/relay.ts");
    const socket = `${mkdtempSync(`${this.#scratch.folder("net")}/`)}/s`;
    const relay = await startRelay(this.#namespaces.enter("-n"), server, socket, port);
    if (relay) this.#relays.push(relay.process);
    return relay?.port;
  }

  #dropView(): void {
    const descriptors = this.#view?.descriptors ?? [];
    this.#view = undefined;
    for (const fd of descriptors) closeSync(fd);
  }

  async #makeView(policy: Policy, layout: Layout, terminal: string | undefined): Promise<View> {
    const programs = findPrograms(this.#env, policy);
    // These programs run from the view with the right to mount, so no folder above one of them may be writable.
    const isSafe = (folder: string): boolean => !Object.values(programs).some((path) => isWithinAny(path, [folder]));
    const caches = layout.layers.flatMap(({ path, access }) => (access === "cache" && isSafe(path) ? path : []));
    await this.#overlays.update(caches, programs.mount);

    // A mount holds its source file open, so the files of the previous view can be deleted.
    rmSync(this.#scratch.folder("view"), { recursive: true });
    const folder = mkdtempSync(`${this.#scratch.folder("view")}/`);
    let count = 0;
    const fileWith = (content: string | Buffer): string => {
      const path = join(folder, String(count++));
      writeFileSync(path, content);
      return path;
    };
    const homes = new Map(
      layout.hiddenHomes.filter(isSafe).map((home, index) => [home, this.#scratch.folder(`home${index}`)]),
    );
    const overlayOf = (cache: string): string | undefined => this.#overlays.of(cache);
    const tmp = this.#scratch.tmp();
    const plan = planMounts(layout, { tmp, homes, overlayOf, fileWith }, terminal);
    const filterFor = (unixSockets: boolean): string => fileWith(seccompFilter(process.arch, unixSockets) ?? "");
    const descriptors = await makeView(this.#namespaces, programs, plan, filterFor(false));
    const writable = new Map<string, boolean>();
    function canWrite(path: string): boolean {
      const can = writable.get(path) ?? ["write", "own"].includes(innermost(plan.first, realPath(path))?.access ?? "");
      writable.set(path, can);
      return can;
    }
    const places = { tmp, gitIgnore: layout.gitIgnore && GIT_IGNORE_PATH, canWrite };
    return { layout, terminal, programs, plan, descriptors, places, filter: filterFor(layout.unixSockets) };
  }

  #commandLine(policy: Policy, { argv, cwd, env, terminal }: Launch, view: View): Launch {
    const { programs, plan, places } = view;
    const entries = Object.entries(withOwnPlaces(env, places));
    const loader = entries.filter(([name]) => LOADER_VARIABLE.test(name));
    const shared = ["-p", "-i", ...(policy.networkAccess ? [] : ["-n"])];
    const filtered = [programs.bwrap, "--dev-bind", "/", "/", "--seccomp", "3"];
    const options = plan.crowded
      ? [
          // Copying a crowded view would take too long, so the command joins it once bubblewrap has loaded the filter.
          ...[...this.#namespaces.enter("-m", ...shared), ...filtered, "--cap-add", "ALL", "--", programs.nsenter],
          ...["--mount=/proc/self/fd/4", "--user=/proc/self/fd/5", "--preserve-credentials", "--", programs.setpriv],
          ...(process.getuid?.() === 0 ? ["--bounding-set=-all", "--inh-caps=-all"] : []),
          ...["--", "/bin/sh", "-c", 'cd "$0" && exec /usr/bin/env "$@" 4<&- 5<&-', cwd],
          ...loader.map((entry) => entry.join("=")),
        ]
      : [
          ...[...this.#namespaces.enter("--mount=/proc/self/fd/4", ...shared), ...filtered, ...asUser()],
          // `--block-fd` closes the view's descriptor.
          ...["--block-fd", "4", "--remount-ro", "/proc", "--chdir", cwd],
          ...[...loader.flatMap((entry) => ["--setenv", ...entry]), "--"],
        ];
    return {
      // The terminal is claimed inside, so that Ctrl-C reaches the command and not the programs that wait for it.
      argv: [...options, ...(terminal ? [programs.setsid, "-c"] : []), ...argv],
      cwd: "/",
      env: Object.fromEntries(entries.filter((entry) => !loader.includes(entry))),
      attachments: [view.filter, ...view.descriptors.map((fd) => `/proc/self/fd/${fd}`)],
      supervised: true,
    };
  }
}

/** Starts bubblewrap for a session. */
export async function startBubblewrap(env: Environment, policy: Policy, scratch: Scratch): Promise<Sandbox> {
  const programs = findPrograms(env, policy);
  if (!seccompFilter(process.arch, false)) {
    throw unavailable(`it has no system call filter for ${process.arch}`, "Use an x64 or arm64 machine.");
  }
  let namespaces: Namespaces | undefined;
  try {
    namespaces = await openNamespaces(programs, scratch.guardedBy(Watchdog));
    // Some hosts allow one user namespace, but not another inside it.
    const trial = [programs.bwrap, ...asUser(), "--dev-bind", "/", "/", programs.cat];
    await runProgram([...namespaces.enter("-p", "-m"), ...trial]);
    return new Bubblewrap(env, namespaces, scratch);
  } catch (error) {
    await namespaces?.close();
    throw startFailure(error, namespaceHint(programs.bwrap));
  }
}
