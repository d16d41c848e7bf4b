import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { isWithin, isWithinAny, realPath } from "../policy/real-path.ts";
import { startFailure } from "./failures.ts";
import type { Layer, Layout } from "./layers.ts";
import { placeLink } from "./own-folders.ts";
import type { Launch, Sandbox } from "./sandbox.ts";
import type { Scratch } from "./scratch.ts";
import { listeningPorts, type SeatbeltRules, seatbeltArguments } from "./seatbelt-profile.ts";
import { runProgram } from "./spawn.ts";
import { withOwnPlaces } from "./variables.ts";
import { Watchdog } from "./watchdog.ts";

const SANDBOX_EXEC = "/usr/bin/sandbox-exec";
/** Seatbelt's `localhost` does not match the dual-stack sockets that Java opens otherwise. */
const JAVA_OPTION = "-Djava.net.preferIPv4Stack=true";

/**
 * Seatbelt cannot mount, so commands get another home folder, with links to what they may see of the real one. This
 * gives the layers to enforce, in which a filtered file's copy takes the place of the file.
 */
function furnishHome({ layers, links }: Layout, home: string, ownHome: string, copies: string): Layer[] {
  const nameOf = (path: string): string => path.slice(home.length);
  const linked: string[] = [];
  const enforced = layers.flatMap((layer): Layer | [] => {
    const { path, access, content } = layer;
    if (access === "hidden" || !isWithin(path, home) || isWithinAny(path, linked)) return layer;
    const target = content === undefined ? path : join(copies, encodeURIComponent(nameOf(path)));
    if (content !== undefined) writeFileSync(target, content);
    placeLink(ownHome, nameOf(path), target);
    linked.push(path);
    return content === undefined ? layer : [];
  });
  for (const link of links.filter((path) => isWithin(path, home))) {
    const target = realPath(link);
    placeLink(ownHome, nameOf(link), isWithin(target, home) ? ownHome + nameOf(target) : target);
  }
  return enforced;
}

/** A command under Seatbelt. */
export function seatbeltLaunch(
  layout: Layout,
  launch: Launch,
  scratch: Scratch,
  network: SeatbeltRules["network"],
): Launch {
  const [tmp, ownHome, copies] = [scratch.tmp(), scratch.folder("home"), scratch.folder("view")];
  const [home] = layout.hiddenHomes;
  const layers = home ? furnishHome(layout, home, ownHome, copies) : layout.layers;
  const gitIgnore = layout.gitIgnore && join(copies, "ignore");
  if (gitIgnore) writeFileSync(gitIgnore, layout.gitIgnore ?? "");
  const writable = layers.flatMap(({ path, access }) => (access === "write" ? path : []));
  const env = {
    ...withOwnPlaces(launch.env, { tmp, gitIgnore, canWrite: (path) => isWithinAny(realPath(path), writable) }),
  };
  if (home) env.HOME = ownHome;
  if (network !== "full") env.JAVA_TOOL_OPTIONS = `${env.JAVA_TOOL_OPTIONS ?? ""} ${JAVA_OPTION}`.trim();
  const args = seatbeltArguments({
    layout: { layers: [...layers, { path: copies, access: "read", folder: true }], pinned: layout.pinned },
    own: [tmp, ownHome],
    terminal: launch.terminal,
    network,
  });
  return { ...launch, argv: [SANDBOX_EXEC, ...args, "--", ...launch.argv], env };
}

/** Prepares Seatbelt for a session. Each command gets a profile of its own. */
export async function startSeatbelt(scratch: Scratch): Promise<Sandbox> {
  try {
    const layout = { layers: [{ path: "/", access: "read", folder: true } as const], pinned: [] };
    await runProgram([
      SANDBOX_EXEC,
      ...seatbeltArguments({ layout, own: [scratch.tmp()], network: "full" }),
      "/usr/bin/true",
    ]);
  } catch (error) {
    throw startFailure(error, "Seatbelt does not start inside another sandbox.");
  }
  const openPorts = new Set<number>();
  return {
    isAlive: () => true,
    hasProcesses: () => scratch.guardedBy(Watchdog).groups().length > 0,
    close: async () => {},
    async expose(server, port) {
      // A port of the host needs no server in between, since commands share its loopback interface.
      if (port === 0) await once(server.listen(0, "127.0.0.1"), "listening");
      const exposed = port || (server.address() as AddressInfo).port;
      openPorts.add(exposed);
      return exposed;
    },
    async confine(policy, layout, launch, start) {
      if (policy.networkAccess) return start(seatbeltLaunch(layout, launch, scratch, "full"));
      // macOS has one loopback interface for everyone, so the host's servers are shut out port by port.
      const options = { cwd: "/", env: {}, maxBuffer: 2 ** 26 };
      const { stdout } = await promisify(execFile)("/usr/sbin/netstat", ["-an", "-p", "tcp"], options);
      const closedPorts = listeningPorts(stdout).filter((port) => !openPorts.has(port));
      return start(seatbeltLaunch(layout, launch, scratch, { closedPorts, tls: openPorts.size > 0 }));
    },
  };
}
