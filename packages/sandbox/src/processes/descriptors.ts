import { readdirSync, readFileSync } from "node:fs";

const O_CLOEXEC = 0o2000000;

/** The terminal masters that are open in this process. With one, a sandboxed command could type into an approved one. */
export const openMasters = new Set<number>();

let inherited: number[] | undefined;

function staysOpenOnExec(fd: number): boolean {
  try {
    const flags = /^flags:\s*(\d+)/m.exec(readFileSync(`/proc/self/fdinfo/${fd}`, "latin1"))?.[1] ?? "0";
    return (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
  } catch {
    // It was the descriptor of the listing itself.
    return false;
  }
}

/**
 * The descriptors that a child would get without being given them: terminal masters, and what this process was itself
 * started with, such as a socket or a log file. Neither Node on Linux nor bubblewrap closes them.
 */
export function leakingDescriptors(): number[] {
  inherited ??= process.platform === "linux" ? readdirSync("/proc/self/fd").map(Number).filter(staysOpenOnExec) : [];
  return [...inherited, ...openMasters];
}
