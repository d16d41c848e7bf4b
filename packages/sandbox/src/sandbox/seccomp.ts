const CPUS: Readonly<Record<string, Readonly<Record<Call | "audit", number>>>> = {
  x64: { audit: 0xc000003e, socket: 41, socketpair: 53, ioctl: 16, clone: 56, unshare: 272, addKey: 248 },
  arm64: { audit: 0xc00000b7, socket: 198, socketpair: 199, ioctl: 29, clone: 220, unshare: 97, addKey: 217 },
};
type Call = "socket" | "socketpair" | "ioctl" | "clone" | "unshare" | "addKey";
const IO_URING_SETUP = 425;
const CLONE3 = 435;
const X32_CALLS = 0x40000000;

const INTERNET_FAMILIES = [2, 10, 16]; // AF_INET, AF_INET6, and AF_NETLINK, which lists the interfaces.
const UNIX_FAMILY = 1;
const CONNECTED_TYPES = [1, 5]; // SOCK_STREAM and SOCK_SEQPACKET. A datagram pair can be pointed at any path.
const TYPING_REQUESTS = [0x5412, 0x541c]; // TIOCSTI and TIOCLINUX.
const CLONE_NEWUSER = 0x10000000;

/** A classic BPF instruction: operation, jump if true, jump if false, operand. */
type Instruction = readonly [number, number, number, number];

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const loadArgument = (index: number): Instruction => load(16 + 8 * index);
const and = (mask: number): Instruction => [0x54, 0, 0, mask];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const EPERM: Instruction = [0x06, 0, 0, 0x00050001];
const ENOSYS: Instruction = [0x06, 0, 0, 0x00050026];

/** Runs `body`, which must return, if the loaded word is one of `values`. */
function when(values: readonly number[], ...body: Instruction[]): Instruction[] {
  return values.flatMap((value) => [[0x15, 0, body.length, value] as const, ...body]);
}

/**
 * The system call filter for a CPU, or nothing if there is none for it. It closes what mounts and a network namespace
 * leave open: virtual-machine sockets, the kernel's keyrings, typing into a terminal, and user namespaces, in which a
 * command could shed mounts. Calls whose arguments a filter cannot see are reported as absent. A filter cannot see
 * where a Unix socket connects to either, so these are allowed only where the host's are out of sight.
 */
export function seccompFilter(arch: string, unixSockets: boolean): Buffer | undefined {
  const cpu = CPUS[arch];
  if (!cpu) return undefined;
  const families = unixSockets ? [UNIX_FAMILY, ...INTERNET_FAMILIES] : INTERNET_FAMILIES;
  const program: Instruction[] = [
    load(4),
    [0x15, 1, 0, cpu.audit],
    ENOSYS,
    load(0),
    [0x35, 0, 1, X32_CALLS],
    ENOSYS,
    ...when([IO_URING_SETUP, CLONE3], ENOSYS),
    // request_key and keyctl follow add_key.
    ...when([cpu.addKey, cpu.addKey + 1, cpu.addKey + 2], EPERM),
    ...when([cpu.socket], loadArgument(0), ...when(families, ALLOW), EPERM),
    ...when(unixSockets ? [] : [cpu.socketpair], loadArgument(1), and(0xf), ...when(CONNECTED_TYPES, ALLOW), EPERM),
    ...when([cpu.ioctl], loadArgument(1), ...when(TYPING_REQUESTS, EPERM), ALLOW),
    ...when([cpu.clone, cpu.unshare], loadArgument(0), and(CLONE_NEWUSER), ...when([0], ALLOW), EPERM),
    ALLOW,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([operation, ifTrue, ifFalse, operand], index) => {
    bytes.writeUInt16LE(operation, index * 8);
    bytes.set([ifTrue, ifFalse], index * 8 + 2);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}
