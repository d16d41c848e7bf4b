import { createHash, randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  statSync,
  utimes,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";

/** A holder touches its file this often, for contenders that cannot see its process. */
const HEARTBEAT_MS = 3000;
/** After this long without a touch, a holder in another container or on another machine counts as dead. */
const LEASE_MS = 15_000;

/** Tells a running process from a later one with its id, where /proc shows when it started. Undefined if it is gone. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") {
      process.kill(pid, 0);
      return "0";
    }
    const stat = readFileSync(`/proc/${pid}/stat`, "latin1");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return fields[0] === "Z" ? undefined : fields[19];
  } catch (error) {
    // EPERM means that the id has passed to another user's process.
    if (["ENOENT", "ESRCH", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** Names the set of processes that share this one's ids: one machine, or one container on it. */
function processSpace(): string {
  const [boot, namespace] = ["/proc/sys/kernel/random/boot_id", "/proc/self/ns/pid"];
  const name =
    existsSync(boot) && existsSync(namespace) ? readFileSync(boot, "latin1") + readlinkSync(namespace) : hostname();
  return createHash("sha256").update(name).digest("hex").slice(0, 16);
}

let ownSpace: string | undefined;

/** Where the holder of a lock file is, or undefined if it is dead. */
function locateHolder(folder: string, name: string): string | undefined {
  const [pid, birth, , space = ownSpace] = name.split("-");
  if (space === ownSpace) return birth !== undefined && birthOf(Number(pid)) === birth ? `process ${pid}` : undefined;
  const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - touched < LEASE_MS ? "another container or on another machine" : undefined;
}

/**
 * Takes the sole right to a conversation, and returns the function that gives it up. Each contender adds its own
 * file to the folder and then looks for others, so two can never both win, and a killed holder blocks no one.
 */
export function takeLock(folder: string, id: string): () => void {
  ownSpace ??= processSpace();
  const mine = `${process.pid}-${birthOf(process.pid)}-${randomUUID().slice(0, 8)}-${ownSpace}`;
  const file = join(folder, mine);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(file, "", { mode: 0o600 });
  // A missed touch can only lose the lock, and each append checks that no one else has written.
  const heartbeat = setInterval(() => utimes(file, new Date(), new Date(), () => undefined), HEARTBEAT_MS).unref();
  const release = (): void => {
    clearInterval(heartbeat);
    rmSync(file, { force: true });
    try {
      rmdirSync(folder);
    } catch {
      // Another contender's file is in it.
    }
  };
  try {
    for (const other of readdirSync(folder)) {
      if (other === mine) continue;
      const holder = locateHolder(folder, other);
      if (holder) {
        throw new WindlassError("rollout_locked", `Conversation ${id} is open in ${holder}.`, {
          hint: `Close it there first, or fork it. If it was killed there, it is free within ${LEASE_MS / 1000} seconds.`,
        });
      }
      rmSync(join(folder, other), { force: true });
    }
  } catch (error) {
    release();
    throw error;
  }
  return release;
}
