import { closeSync, openSync, writeFileSync } from "node:fs";
import type { Environment } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import type { Policy } from "../policy/policy.ts";
import { startHolder } from "./holder.ts";
import type { Layout } from "./layout.ts";
import { type Mounts, planMounts } from "./mounts.ts";
import { type Namespaces, openNamespaces, PRIVATE } from "./namespaces.ts";
import { findProgram } from "./programs.ts";
import { type Launch, type Sandbox, unavailable, withScratchFolders } from "./sandbox.ts";
import { seccompFilter } from "./seccomp.ts";

/** These make a program load code from a path, so they are set only once it is confined. */
const LOADER_VARIABLE = /^LD_|^(GCONV_PATH|LOCPATH|NLSPATH)$/;

const NAMESPACE_HINT =
  "Bubblewrap needs unprivileged user namespaces. On Ubuntu 24.04 and later, give bwrap an AppArmor profile that " +
  "allows them; in a container, allow them or choose danger-full-access and let the container be the sandbox.";

type Programs = Readonly<Record<"bwrap" | "nsenter" | "setsid" | "cat", string>>;

function findPrograms(env: Environment, policy: Policy): Programs {
  function need(name: string, from: string): string {
    const path = findProgram(name, env, policy);
    if (path) return path;
    throw unavailable(`${name} was not found outside the writable folders`, `Install the ${from} package.`);
  }
  return {
    bwrap: need("bwrap", "bubblewrap"),
    nsenter: need("nsenter", "util-linux"),
    setsid: need("setsid", "util-linux"),
    cat: need("cat", "coreutils"),
  };
}

/** The files as commands see them under one layout: a mount namespace that an open descriptor keeps. */
interface View extends Mounts {
  readonly policy: Policy;
  readonly layout: Layout;
  readonly programs: Programs;
  readonly fd: number;
}

/**
 * Each command joins the session's namespaces and gets a locked copy of the current view from bubblewrap.
 * Mounts are slow to make and quick to copy, so a view is made once for each layout.
 */
class Bubblewrap implements Sandbox {
  readonly #env: Environment;
  readonly #namespaces: Namespaces;
  readonly #copies = new Map<string, string>();
  #view: View | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(env: Environment, namespaces: Namespaces) {
    this.#env = env;
    this.#namespaces = namespaces;
  }

  isAlive(): boolean {
    return this.#namespaces.isAlive();
  }

  async close(): Promise<void> {
    await this.#queue;
    this.#setView(undefined);
    await this.#namespaces.close();
  }

  prepare(policy: Policy, layout: Layout): Promise<(launch: Launch) => Launch> {
    const prepared = this.#queue.then(async () => {
      const view = this.#view?.layout === layout ? this.#view : await this.#makeView(policy, layout);
      // A newer view closes this one's descriptor.
      return (launch: Launch) => this.#confine(launch, this.#view ?? view);
    });
    this.#queue = prepared.catch(() => {});
    return prepared;
  }

  #enter({ nsenter, bwrap }: Programs, ...namespaces: string[]): string[] {
    const join = ["-t", String(this.#namespaces.pid), "-U", "-p", "-i", ...namespaces, "--preserve-credentials"];
    return [nsenter, ...join, "--", bwrap, "--unshare-user", "--cap-drop", "ALL"];
  }

  #setView(view: View | undefined): void {
    if (this.#view) closeSync(this.#view.fd);
    this.#view = view;
  }

  #fileWith(text: string): string {
    const path = this.#copies.get(text) ?? `${PRIVATE.copy}-${this.#copies.size}`;
    if (!this.#copies.has(text)) writeFileSync(this.#namespaces.root + path, text);
    this.#copies.set(text, path);
    return path;
  }

  async #makeView(policy: Policy, layout: Layout): Promise<View> {
    // What was safe to run under one policy may be writable under the next.
    const programs = findPrograms(this.#env, policy);
    const mounts = planMounts(policy, layout, (text) => this.#fileWith(text));
    const holder = await startHolder([...this.#enter(programs, "-m"), ...mounts.args], programs.cat);
    try {
      const view = {
        ...mounts,
        programs,
        policy,
        layout,
        fd: openSync(`${this.#namespaces.root}/proc/${holder.pid}/ns/mnt`, "r"),
      };
      this.#setView(view);
      return view;
    } finally {
      await holder.release();
    }
  }

  #confine({ argv, cwd, env, terminal }: Launch, { policy, programs, args, tmp, fd }: View): Launch {
    const network = policy.networkAccess ? [] : ["-n"];
    const attachments = [this.#namespaces.root + PRIVATE.filter, ...(terminal ? [] : [`/proc/self/fd/${fd}`])];
    // A terminal has a name only if bubblewrap makes /dev with it attached. `--block-fd` closes the view's descriptor.
    const options = terminal
      ? [...this.#enter(programs, "-m", ...network), ...args]
      : [...this.#enter(programs, "--mount=/proc/self/fd/4", ...network), "--block-fd", "4", "--dev-bind", "/", "/"];
    options.push("--remount-ro", "/proc", "--seccomp", "3", "--chdir", cwd);

    const outer: Record<string, string> = {};
    for (const [name, value] of Object.entries(withScratchFolders(env, policy, tmp))) {
      if (LOADER_VARIABLE.test(name)) options.push("--setenv", name, value);
      else outer[name] = value;
    }
    // The terminal is claimed inside, so that Ctrl-C reaches the command and not the programs that wait for it.
    const inner = terminal ? [programs.setsid, "-c", ...argv] : argv;
    return { argv: [...options, "--", ...inner], cwd: "/", env: outer, attachments, supervised: true };
  }
}

/** Starts bubblewrap for a session. */
export async function startBubblewrap(env: Environment, policy: Policy): Promise<Sandbox> {
  const { bwrap, cat } = findPrograms(env, policy);
  const filter = seccompFilter(process.arch);
  if (!filter) throw unavailable(`it has no system call filter for ${process.arch}`, "Use an x64 or arm64 machine.");

  let sandbox: Bubblewrap | undefined;
  try {
    sandbox = new Bubblewrap(env, await openNamespaces(bwrap, cat, filter));
    // Some hosts allow one user namespace, but not another inside it.
    await sandbox.prepare(policy, { layers: [], pinned: [] });
    return sandbox;
  } catch (error) {
    await sandbox?.close();
    throw unavailable(errorMessage(error), NAMESPACE_HINT);
  }
}
