import { WindlassError } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { ancestors, isWithin, realPath } from "../policy/real-path.ts";
import type { Layer, Layout } from "./layout.ts";
import { PRIVATE } from "./namespaces.ts";

/** Bubblewrap takes 9,000 arguments. */
const MAX_ARGUMENTS = 8900;

/** Bubblewrap's mount options for a layout, and a folder in which temporary files can be made under them. */
export function mountArguments(policy: Policy, layout: Layout): { args: string[]; tmp: string } {
  const tmp = realPath("/tmp");
  const args = ["--ro-bind", "/", "/"];
  // The kernel will not rename a folder that is a mount point, even once a later mount covers it. Covered like this,
  // it remains part of its file system, so files can still be renamed and linked into it.
  for (const path of layout.pinned) args.push("--tmpfs", path);
  const mounted = new Map<string, Layer["access"] | "private">([["/", "read"]]);
  const layers = [...layout.layers];
  const readOnlyLast: string[] = [];

  if (layers[0]?.path === "/" && layers[0].access === "write") {
    args.push("--bind", "/", "/", "--ro-bind", "/proc", "/proc", "--ro-bind", "/sys", "/sys");
    mounted.set("/", "write");
  }
  args.push("--dev", "/dev");
  const hostTmp = layers.findLast(({ path }) => isWithin(tmp, path) && (path === tmp || mounted.get(path) === "write"));
  if (!hostTmp) {
    args.push("--bind", PRIVATE.tmp, tmp);
    mounted.set(tmp, "private");
    // A workspace under /tmp keeps what surrounds it, such as the rest of its repository.
    const tops = policy.workspaceRoots.flatMap((root) => ancestors(root).filter((up) => ancestors(up)[0] === tmp));
    for (const path of new Set(tops)) {
      const inUse = layers.some((layer) => isWithin(layer.path, path));
      if (inUse && !layers.some((layer) => layer.path === path)) layers.unshift({ path, access: "read", folder: true });
    }
  }

  for (const { path, access, folder } of layers) {
    const around = mounted.get([path, ...ancestors(path)].find((up) => mounted.has(up)) ?? "/");
    // A writable root is mounted even inside another, so that it cannot be swapped for a link.
    const needed =
      access === "write" ? path !== "/" : access !== around && !(access === "hidden" && around === "private");
    if (!needed) continue;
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
    throw new WindlassError(
      "invalid_argument",
      "The workspace has more .env and .git entries than the sandbox can protect.",
      {
        hint: "Work in the folder of one project.",
      },
    );
  }
  return { args, tmp: hostTmp && hostTmp.access !== "write" ? "/dev/shm" : "/tmp" };
}
