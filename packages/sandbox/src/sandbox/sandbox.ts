import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import type { Layout } from "./layout.ts";

/** A program, ready to be started. */
export interface Launch {
  /** The first entry is an absolute path. */
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** The device of the terminal that the program is yet to make its own. */
  readonly terminal?: string;
  /** Files that the program gets from descriptor 3 on. */
  readonly attachments?: readonly string[];
  /** The first process only waits for the others, and the kernel ends them all if the host dies. */
  readonly supervised?: boolean;
}

/** One session's means of confining commands. */
export interface Sandbox {
  /** False once a new one must be started. */
  isAlive(): boolean;
  /** Gives the function that confines a command which starts now. */
  prepare(policy: Policy, layout: Layout): Promise<(launch: Launch) => Launch>;
  close(): Promise<void>;
}

/** The error for a sandbox that cannot start. */
export function unavailable(cause: string, hint: string): WindlassError {
  return new WindlassError("sandbox_unavailable", `The sandbox cannot start: ${cause.trim().replace(/\.$/, "")}.`, {
    hint,
  });
}

/** An environment whose scratch folders a confined command can write, with `tmp` for those that it cannot. */
export function withScratchFolders(env: Launch["env"], policy: Policy, tmp: string): Launch["env"] {
  const usable = (path: string | undefined): string | undefined =>
    path && (path === tmp || policy.checkWrite(path).allowed) ? path : undefined;
  const TMPDIR = usable(env.TMPDIR) ?? tmp;
  // Other compilers do without their cache. Go does not.
  return { ...env, TMPDIR, GOCACHE: usable(env.GOCACHE) ?? join(TMPDIR, `go-build-${process.getuid?.()}`) };
}
