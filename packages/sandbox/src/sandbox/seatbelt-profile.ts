import type { Layout } from "./layout.ts";

/** What a Seatbelt profile is made from. */
export interface SeatbeltRules {
  readonly layout: Layout;
  /** Under these, nothing named `.git` can be written or created. */
  readonly workspaceRoots: readonly string[];
  /** The session's own folder for temporary files. */
  readonly tmp: string;
  readonly terminal?: string;
  /** `full`, or loopback without the ports on which something already listens. */
  readonly network: "full" | { readonly closedPorts: readonly number[] };
}

const services = (...names: string[]): string =>
  `(allow mach-lookup ${names.map((name) => `(global-name "com.apple.${name}")`).join(" ")})`;

const BASE = [
  "(version 1)",
  "(deny default)",
  "(allow process-fork process-exec)",
  "(allow signal process-info* (target same-sandbox))",
  "(allow sysctl-read)",
  // This one gives the environment of any process of the user.
  '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
  "(allow ipc-posix-sem pseudo-tty)",
  services("system.opendirectoryd.libinfo", "system.opendirectoryd.membership", "bsd.dirhelper"),
  "(allow file-read*)",
  '(deny file-read-data (regex #"^/dev/tty."))',
  '(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|tty|ptmx|dtracehelper|fd/[0-9]+)$"))',
  '(allow file-read* file-write* file-ioctl (require-all (regex #"^/dev/ttys") (extension "com.apple.sandbox.pty")))',
];

const FULL_NETWORK = [
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  "(allow system-socket (socket-domain AF_SYSTEM))",
  services("trustd.agent", "networkd", "SystemConfiguration.configd", "SystemConfiguration.DNSConfiguration"),
];

const LOOPBACK = [
  '(allow network-bind network-inbound (local ip "localhost:*"))',
  '(allow network-outbound (remote tcp "localhost:*"))',
];

/** The options of `sandbox-exec`. Paths travel as parameters, so no file name can change the profile. */
export function seatbeltArguments({ layout, workspaceRoots, tmp, terminal, network }: SeatbeltRules): string[] {
  const definitions: string[] = [];
  const param = (path: string): string => {
    const name = `PATH_${definitions.length}`;
    definitions.push(`-D${name}=${path}`);
    return `(param "${name}")`;
  };

  // Of the rules that match, the last one decides.
  const rules = [...BASE];
  for (const { path, access } of [...layout.layers, { path: tmp, access: "write" }]) {
    const subpath = `(subpath ${param(path)})`;
    rules.push(`(${access === "hidden" ? "deny" : "allow"} file-read-data file-read-xattr ${subpath})`);
    rules.push(`(${access === "write" ? "allow" : "deny"} file-write* file-link ${subpath})`);
  }
  for (const root of workspaceRoots) {
    rules.push(`(deny file-write* (require-all (subpath ${param(root)}) (regex #"/[.][gG][iI][tT](/|$)")))`);
  }
  const roots = layout.layers.filter(({ access }) => access === "write").map(({ path }) => path);
  for (const path of [...layout.pinned, ...roots, tmp]) {
    rules.push(`(deny file-write-unlink (literal ${param(path)}))`);
  }
  if (terminal) rules.push(`(allow file-read-data file-write-data file-ioctl (literal ${param(terminal)}))`);
  if (network === "full") rules.push(...FULL_NETWORK);
  else {
    rules.push(...LOOPBACK);
    for (const port of network.closedPorts) rules.push(`(deny network-outbound (remote tcp "localhost:${port}"))`);
  }
  return ["-p", rules.join("\n"), ...definitions];
}

/** The TCP ports that `netstat -an` shows as listening. */
export function listeningPorts(netstat: string): number[] {
  const ports = [...netstat.matchAll(/^tcp\S* +\d+ +\d+ +\S*\.(\d+) +\S+ +LISTEN/gm)].map((line) => Number(line[1]));
  return [...new Set(ports)];
}
