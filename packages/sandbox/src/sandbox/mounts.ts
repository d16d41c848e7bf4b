import { dirname } from "node:path";
import { WindlassError } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { ancestors, isWithin, realPath } from "../policy/real-path.ts";
import type { Layer, Layout } from "./layout.ts";
import { PRIVATE } from "./namespaces.ts";

/** Bubblewrap takes 9,000 arguments. */
const MAX_ARGUMENTS = 8900;

/** How bubblewrap is to lay out the files. */
export interface Mounts {
  readonly args: readonly string[];
  /** A folder in which temporary files can be made. */
  readonly tmp: string;
}

/**
 * Turns a layout into mounts. `/proc` is left writable, which a further bubblewrap needs and then takes away.
 * `fileWith` gives a file that holds some text.
 */
export function planMounts(policy: Policy, { layers, pinned }: Layout, fileWith: (text: string) => string): Mounts {
  const args = ["--ro-bind", "/", "/"];
  // The kernel will not rename a folder that is a mount point, even once a later mount covers it. Covered like this,
  // it remains part of its file system, so files can still be renamed and linked into it.
  for (const path of pinned) args.push("--tmpfs", path);
  const mounted = new Map<string, Layer["access"] | "private">([["/", "read"]]);
  if (layers[0]?.path === "/" && layers[0].access === "write") {
    args.push("--bind", "/", "/", "--ro-bind", "/sys", "/sys");
    mounted.set("/", "write");
  }
  args.push("--bind", "/proc", "/proc", "--dev", "/dev");

  const tmp = realPath("/tmp");
  const tmpAccess = layers.find(({ path }) => path === tmp)?.access;
  if (!tmpAccess && mounted.get("/") !== "write") {
    args.push("--bind", PRIVATE.tmp, tmp);
    mounted.set(tmp, "private");
    // A workspace under /tmp keeps what surrounds it, such as the rest of its repository.
    for (const path of new Set(policy.workspaceRoots.flatMap(ancestors))) {
      if (dirname(path) !== tmp || !layers.some((layer) => isWithin(layer.path, path))) continue;
      args.push("--ro-bind", path, path);
      mounted.set(path, "read");
    }
  }

  const readOnlyLast: string[] = [];
  for (const { path, access, folder, text } of layers) {
    const around = mounted.get([path, ...ancestors(path)].find((up) => mounted.has(up)) ?? "/");
    if (text !== undefined) {
      if (around !== "private") args.push("--ro-bind", fileWith(text), path);
      continue;
    }
    // A writable root is mounted even inside another, so that it cannot be swapped for a link.
    const needless =
      access === "write" ? path === "/" : around === access || (around === "private" && access === "hidden");
    if (needless) continue;
    mounted.set(path, access);
    if (access !== "hidden") args.push(access === "write" ? "--bind" : "--ro-bind", path, path);
    else if (!folder) args.push("--ro-bind", PRIVATE.placeholder, path);
    else {
      args.push("--tmpfs", path);
      readOnlyLast.push("--remount-ro", path);
    }
  }
  args.push(...readOnlyLast);
  if (args.length > MAX_ARGUMENTS) {
    const problem = "The workspace has more .env and .git entries than the sandbox can protect.";
    throw new WindlassError("invalid_argument", `${problem} Open the folder of one project.`);
  }
  return { args, tmp: tmpAccess && tmpAccess !== "write" ? "/dev/shm" : "/tmp" };
}
