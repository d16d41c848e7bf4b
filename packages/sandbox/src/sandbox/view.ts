import { closeSync, openSync, readFileSync } from "node:fs";
import { WindlassError } from "@windlass/protocol";
import { entryAt, innermost } from "../policy/real-path.ts";
import { type Holder, startHolder } from "./holder.ts";
import { type Mount, type MountPlan, TABLE_PATH } from "./mounts.ts";
import type { Namespaces, Programs } from "./namespaces.ts";
import { MOUNT_ALL } from "./overlays.ts";
import { clearWay, placeLink } from "./own-folders.ts";
import { runProgram } from "./spawn.ts";

/** Bubblewrap's options for a user namespace in which the user is themselves again, and has no rights. */
export function asUser(): string[] {
  return [
    "--unshare-user",
    "--uid",
    String(process.getuid?.()),
    "--gid",
    String(process.getgid?.()),
    "--cap-drop",
    "ALL",
  ];
}

/** Commands write in the session's own folders, so they may have left something where a mount or a link belongs. */
function prepareOwnFolders({ first, links }: MountPlan): void {
  const placeOf = (path: string): [folder: string, name: string] | undefined => {
    const around = innermost(first, path.replace(/\/[^/]*$/, "") || "/");
    return around?.source === undefined ? undefined : [around.source, path.slice(around.path.length)];
  };
  for (const { path, folder } of first.values()) {
    const place = placeOf(path);
    if (place) clearWay(...place, folder);
  }
  for (const [link, target] of links) {
    const place = placeOf(link);
    if (place) placeLink(...place, target);
  }
}

/** A running command can swap a path for a link after it was judged. The mount then shows or covers something else. */
function verify(processFolder: string, mounts: Iterable<Mount>): void {
  const rows = readFileSync(`${processFolder}/mountinfo`, "utf8").split("\n");
  const decode = (field = ""): string =>
    field.replace(/\\(\d{3})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 8)));
  const points = new Set(rows.map((row) => decode(row.split(" ")[4])));
  for (const { path, access, folder, inode, content } of mounts) {
    const entry = entryAt(`${processFolder}/root${path}/`.replace(/(?<!\/root\/)\/$/, ""));
    const isSame = inode === undefined || content !== undefined || entry?.ino === inode;
    if (points.has(path) && (access === "hidden" ? folder || entry?.isCharacterDevice() : isSame)) continue;
    throw new WindlassError("tool_failed", `${path} changed while the sandbox was being set up. Try again.`);
  }
}

async function holding<T>(starting: Promise<Holder>, use: (pid: number) => Promise<T> | T): Promise<T> {
  const holder = await starting;
  try {
    return await use(holder.pid);
  } finally {
    await holder.release();
  }
}

/**
 * Builds the mount namespace for a plan, and gives a descriptor that keeps it. For a crowded plan, a second descriptor
 * keeps a user namespace for its commands. No program in the view gets any rights before the view has been verified.
 */
export async function makeView(
  namespaces: Namespaces,
  programs: Programs,
  plan: MountPlan,
  filterFile: string,
): Promise<number[]> {
  const { bwrap, cat, mount } = programs;
  const start = [...namespaces.enter("-p", "-m"), bwrap];
  const folderOf = (pid: number): string => `${namespaces.root}/proc/${pid}`;
  prepareOwnFolders(plan);
  const kept: number[] = [];
  const filter = openSync(filterFile, "r");
  try {
    const argv = [...start, "--unshare-pid", "--as-pid-1", "--cap-drop", "ALL", ...plan.args];
    await holding(startHolder(argv, cat, { filter }), async (pid) => {
      verify(folderOf(pid), plan.first.values());
      if (plan.table) {
        await runProgram([
          ...namespaces.enter("-p", `--mount=${folderOf(pid)}/ns/mnt`),
          mount,
          ...MOUNT_ALL,
          "--fstab",
          TABLE_PATH,
        ]);
        verify(folderOf(pid), plan.second);
      }
      kept.push(openSync(`${folderOf(pid)}/ns/mnt`, "r"));
    });
    if (plan.crowded) {
      const users = startHolder([...start, ...asUser(), "--dev-bind", "/", "/"], cat);
      await holding(users, (pid) => kept.push(openSync(`${folderOf(pid)}/ns/user`, "r")));
    }
    return kept;
  } catch (error) {
    for (const fd of kept) closeSync(fd);
    throw error;
  } finally {
    closeSync(filter);
  }
}
