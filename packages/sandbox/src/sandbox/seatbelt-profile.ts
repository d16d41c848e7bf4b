import type { Layout } from "./layers.ts";

/** What a Seatbelt profile is made from. */
export interface SeatbeltRules {
  readonly layout: Pick<Layout, "layers" | "pinned">;
  /** The session's own folders. Commands can write there, and use Unix sockets. */
  readonly own: readonly string[];
  readonly terminal?: string;
  /** `full`, or loopback without the ports on which something already listens. `tls` is for use with a proxy. */
  readonly network: "full" | { readonly closedPorts: readonly number[]; readonly tls?: boolean };
}

const services = (...names: string[]): string =>
  `(allow mach-lookup ${names.map((name) => `(global-name "com.apple.${name}")`).join(" ")})`;

/** A rule for `file-read*` does not undo one for a single operation, so every rule names the same operations. */
const READ = "file-read-data file-read-xattr file-map-executable";

const BASE = [
  "(version 1)",
  "(deny default)",
  "(allow process-fork process-exec)",
  "(allow signal process-info* (target same-sandbox))",
  "(allow sysctl-read)",
  // This one gives the environment of any process of the user.
  '(deny sysctl-read (sysctl-name-prefix "kern.procargs"))',
  // Java and V8 ask about the CPU in a way that counts as writing.
  '(allow sysctl-write (sysctl-name "kern.grade_cputype" "kern.tcsm_enable"))',
  '(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))',
  "(allow ipc-posix-sem pseudo-tty)",
  services("system.opendirectoryd.libinfo", "system.opendirectoryd.membership", "bsd.dirhelper"),
  services("PowerManagement.control", "system.notification_center", "system.logger", "logd"),
  "(allow system-socket (socket-domain AF_UNIX))",
  // To reach any file, a program needs the root and the attributes of the folders on the way.
  "(allow file-read-metadata)",
  `(allow ${READ} (literal "/") (subpath "/dev"))`,
];

const DEVICES = [
  `(deny ${READ} (regex #"^/dev/tty."))`,
  '(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|tty|ptmx|dtracehelper|fd/[0-9]+)$"))',
  `(allow ${READ} file-write* file-ioctl (require-all (regex #"^/dev/ttys") (extension "com.apple.sandbox.pty")))`,
];

/** Checking a certificate needs these. They can fetch from the network themselves, so they come only with it. */
const TLS_RULES = services("trustd.agent", "SecurityServer", "ocspd");

const FULL_NETWORK = [
  '(allow network-bind network-inbound (local ip "*:*"))',
  '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  "(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))",
  services("networkd", "SystemConfiguration.configd", "SystemConfiguration.DNSConfiguration"),
  TLS_RULES,
];

const LOOPBACK = [
  '(allow network-bind network-inbound (local ip "localhost:*"))',
  '(allow network-outbound (remote tcp "localhost:*"))',
];

/** The options of `sandbox-exec`. Paths travel as parameters, so no file name can change the profile. */
export function seatbeltArguments({ layout, own, terminal, network }: SeatbeltRules): string[] {
  const definitions: string[] = [];
  const param = (path: string): string => {
    const name = `PATH_${definitions.length}`;
    definitions.push(`-D${name}=${path}`);
    return `(param "${name}")`;
  };

  // Of the rules that match, the last one decides.
  const rules = [...BASE];
  for (const { path, access, folder } of layout.layers) {
    const subpath = `(subpath ${param(path)})`;
    // A hidden file seems not to exist, so that programs which load it if it does carry on.
    if (access === "hidden") rules.push(`(deny ${READ}${folder ? "" : " file-read-metadata"} ${subpath})`);
    else rules.push(`(allow ${READ} ${subpath})`);
    // There are no overlays here. LFS names its files by their content, so adding one changes nothing.
    const writable = access === "write" || (access === "cache" && path.endsWith("/lfs"));
    rules.push(`(${writable ? "allow" : "deny"} file-write* file-link ${subpath})`);
  }
  for (const path of own) {
    const subpath = `(subpath ${param(path)})`;
    rules.push(`(allow ${READ} file-write* file-link ${subpath})`);
    rules.push(`(allow network-bind network-inbound (local unix-socket ${subpath}))`);
    rules.push(`(allow network-outbound (remote unix-socket ${subpath}))`);
  }
  const roots = layout.layers.filter(({ access }) => access === "write").map(({ path }) => path);
  for (const path of [...layout.pinned, ...roots, ...own]) {
    rules.push(`(deny file-write-unlink (literal ${param(path)}))`);
  }
  rules.push(...DEVICES);
  if (terminal) rules.push(`(allow ${READ} file-write-data file-ioctl (literal ${param(terminal)}))`);
  if (network === "full") rules.push(...FULL_NETWORK);
  else {
    rules.push(...LOOPBACK, ...(network.tls ? [TLS_RULES] : []));
    for (const port of network.closedPorts) rules.push(`(deny network-outbound (remote tcp "localhost:${port}"))`);
  }
  return ["-p", rules.join("\n"), ...definitions];
}

/** The TCP ports that `netstat -an` shows as listening. */
export function listeningPorts(netstat: string): number[] {
  const ports = [...netstat.matchAll(/^tcp\S* +\d+ +\d+ +\S*\.(\d+) +\S+ +LISTEN/gm)].map((line) => Number(line[1]));
  return [...new Set(ports)];
}
