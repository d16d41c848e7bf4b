import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";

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
  } catch {
    return undefined;
  }
}

/**
 * Takes the sole right to a conversation, and returns the function that gives it up. Each contender adds its own
 * file to the folder and then looks for others, so two can never both win, and a killed holder blocks no one.
 */
export function takeLock(folder: string, id: string): () => void {
  const mine = `${process.pid}-${birthOf(process.pid)}-${Math.random().toString(36).slice(2)}`;
  const release = (): void => {
    rmSync(join(folder, mine), { force: true });
    try {
      rmdirSync(folder);
    } catch {
      // Another contender's file is in it.
    }
  };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, mine), "", { mode: 0o600 });
  for (const other of readdirSync(folder)) {
    if (other === mine) continue;
    const [pid, birth] = other.split("-");
    if (birth !== undefined && birthOf(Number(pid)) === birth) {
      release();
      throw new WindlassError("rollout_locked", `Conversation ${id} is open in process ${pid}.`, {
        hint: "Close it there first, or fork it.",
      });
    }
    rmSync(join(folder, other), { force: true });
  }
  return release;
}
