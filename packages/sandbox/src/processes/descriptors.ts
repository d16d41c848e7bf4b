import { readdirSync, readFileSync } from "node:fs";
import { ifReachable } from "../policy/real-path.ts";

const O_CLOEXEC = 0o2000000;

/** The terminal masters that are open in this process. With one, a sandboxed command could type into an approved one. */
export const openMasters = new Set<number>();

let inherited: number[] | undefined;

function staysOpenOnExec(fd: number): boolean {
  // The descriptor of the listing itself is closed by now.
  const info = ifReachable(() => readFileSync(`/proc/self/fdinfo/${fd}`, "latin1"));
  return info !== undefined && (Number.parseInt(/^flags:\s*(\d+)/m.exec(info)?.[1] ?? "0", 8) & O_CLOEXEC) === 0;
}

/**
 * The descriptors that a child would get without being given them: terminal masters, and what this process was itself
 * started with, such as a socket or a log file. Neither Node on Linux nor bubblewrap closes them.
 */
export function leakingDescriptors(): number[] {
  inherited ??= process.platform === "linux" ? readdirSync("/proc/self/fd").map(Number).filter(staysOpenOnExec) : [];
  return [...inherited, ...openMasters];
}
