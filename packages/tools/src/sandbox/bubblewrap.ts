import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { errorMessage } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import type { Environment } from "../policy/protected-paths.ts";
import { mountArguments } from "./mounts.ts";
import { failureOf, type Namespaces, openNamespaces, PRIVATE } from "./namespaces.ts";
import { findProgram } from "./programs.ts";
import { type Sandbox, unavailable } from "./sandbox.ts";
import { seccompFilter } from "./seccomp.ts";

/** These make a program load code from a path, so they are set only once it is confined. */
const LOADER_VARIABLE = /^LD_|^(GCONV_PATH|LOCPATH|NLSPATH)$/;

const NAMESPACE_HINT =
  "Bubblewrap needs unprivileged user namespaces. On Ubuntu 24.04 and later, give bwrap an AppArmor profile that " +
  "allows them; in a container, allow them or choose danger-full-access and let the container be the sandbox.";

/** Starts the namespaces of a session. Each command joins them, and gets mounts of its own from bubblewrap. */
export async function startBubblewrap(env: Environment, startPolicy: Policy): Promise<Sandbox> {
  function need(name: string, from: string): string {
    const path = findProgram(name, env, startPolicy);
    if (path) return path;
    throw unavailable(`${name} was not found outside the writable folders`, `Install the ${from} package.`);
  }
  const bwrap = need("bwrap", "bubblewrap");
  const nsenter = need("nsenter", "util-linux");
  const setsid = need("setsid", "util-linux");
  const cat = need("cat", "coreutils");
  const filter = seccompFilter(process.arch);
  if (!filter) throw unavailable(`it has no system call filter for ${process.arch}`, "Use an x64 or arm64 machine.");

  const enter = ({ pid }: Namespaces, hostNetwork: boolean): string[] => [
    ...["-t", String(pid), "-U", "-m", "-p", "-i", ...(hostNetwork ? [] : ["-n"]), "--preserve-credentials", "--"],
    ...[bwrap, "--unshare-user", "--cap-drop", "ALL", "--seccomp", "3"],
  ];
  const filterPath = ({ pid }: Namespaces): string => `/proc/${pid}/root${PRIVATE.filter}`;

  let opened: Namespaces | undefined;
  try {
    opened = await openNamespaces(bwrap, cat, filter);
    const fd = openSync(filterPath(opened), "r");
    const args = [...enter(opened, false), "--ro-bind", "/", "/", "--dev", "/dev", cat];
    const trial = failureOf(spawn(nsenter, args, { cwd: "/", env: {}, stdio: ["ignore", "ignore", "pipe", fd] }));
    closeSync(fd);
    const failure = await trial;
    if (failure) throw new Error(failure);
  } catch (error) {
    await opened?.close();
    throw unavailable(errorMessage(error), NAMESPACE_HINT);
  }

  const namespaces = opened;
  return {
    get alive() {
      return namespaces.alive;
    },
    close: () => namespaces.close(),
    async prepare(policy, layout) {
      const { args, tmp } = mountArguments(policy, layout);
      return (launch) => {
        const outer: Record<string, string> = {};
        for (const [name, value] of Object.entries(launch.env)) {
          if (LOADER_VARIABLE.test(name)) args.push("--setenv", name, value);
          else outer[name] = value;
        }
        const { TMPDIR = "/tmp" } = outer;
        if (TMPDIR !== tmp && !policy.checkWrite(TMPDIR).allowed) outer.TMPDIR = tmp;
        // The terminal is claimed inside, so that Ctrl-C reaches the command and not the programs that wait for it.
        const inner = launch.terminal ? [setsid, "-c", ...launch.argv] : launch.argv;
        return {
          argv: [nsenter, ...enter(namespaces, policy.networkAccess), ...args, "--chdir", launch.cwd, "--", ...inner],
          cwd: "/",
          env: outer,
          attachment: filterPath(namespaces),
          supervised: true,
        };
      };
    },
  };
}
