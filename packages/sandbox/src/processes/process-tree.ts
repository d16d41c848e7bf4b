import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";
import { errorCode } from "../files/file-system.ts";
import { sendSignal } from "../sandbox/signal.ts";

/** How long a process has to tidy up after SIGTERM. */
const GRACE_MS = 500;
/** A process that is stuck in the kernel cannot be ended, and must not hang the session. */
const GIVE_UP_MS = 10_000;

interface ProcessEntry {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly environment: string;
}

/** Which processes to end. Their descendants are ended too. */
export interface ProcessSelection {
  readonly groups: readonly number[];
  /** Text in the environment, which a process keeps when it leaves its group and its parent. */
  readonly marks: readonly string[];
  /**
   * These programs exit once their child has. If they were killed first, the child would need an init process to
   * collect it, which a container may lack.
   */
  readonly supervisors: readonly number[];
}

function readProc(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "latin1");
  } catch (error) {
    // The process has gone, or is another user's. Any other failure says nothing about whether it is alive.
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes(errorCode(error) ?? "")) return "";
    throw error;
  }
}

async function liveProcesses(): Promise<ProcessEntry[]> {
  const entry = (pid = "", [state, parent, group]: string[], environment: string): ProcessEntry[] =>
    !state || /^[ZX]/.test(state) ? [] : [{ pid: +pid, parent: Number(parent), group: Number(group), environment }];
  if (process.platform === "linux") {
    return readdirSync("/proc").flatMap((pid) => {
      if (!/^\d+$/.test(pid)) return [];
      const stat = readProc(pid, "stat");
      return entry(pid, stat.slice(stat.lastIndexOf(")") + 2).split(" ", 3), readProc(pid, "environ"));
    });
  }
  const columns = "pid=,stat=,ppid=,pgid=,command=";
  const { stdout } = await promisify(execFile)("/bin/ps", ["-axEww", "-o", columns], { env: {}, maxBuffer: 2 ** 28 });
  return stdout.split("\n").flatMap((line) => {
    const [pid, ...fields] = line.trim().split(/ +/, 4);
    return entry(pid, fields, line);
  });
}

/** Ends processes, politely at first, and settles when they are gone. */
export async function endProcesses({ groups, marks, supervisors }: ProcessSelection): Promise<void> {
  const started = performance.now();
  let known = new Set<number>();
  for (let pause = 2; performance.now() - started < GIVE_UP_MS; pause = Math.min(pause * 2, 50)) {
    const all = await liveProcesses().catch((error) => {
      // Without descriptors, the processes cannot be listed. Their groups can still be ended, and the list tried again.
      if (errorCode(error) !== "EMFILE" && errorCode(error) !== "ENFILE") throw error;
      for (const group of groups) sendSignal(-group, "SIGKILL");
    });
    if (!all) {
      await delay(pause);
      continue;
    }
    const isChosen = ({ pid, group, environment }: ProcessEntry): boolean =>
      known.has(pid) || groups.includes(group) || marks.some((mark) => environment.includes(mark));
    const chosen = new Set(all.filter(isChosen).map(({ pid }) => pid));
    for (const pid of chosen) for (const other of all) if (other.parent === pid) chosen.add(other.pid);

    const force = performance.now() - started > GRACE_MS;
    let remaining = false;
    for (const pid of chosen) {
      const signal = force ? "SIGKILL" : known.has(pid) ? 0 : "SIGTERM";
      if (sendSignal(pid, supervisors.includes(pid) ? "SIGCONT" : signal)) remaining = true;
    }
    if (!remaining) return;
    known = chosen;
    await delay(pause);
  }
}
