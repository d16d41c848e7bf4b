import type { Server } from "node:net";
import type { Policy } from "../policy/policy.ts";
import type { Layout } from "./layers.ts";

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
  /** Whether a command, or something that one left behind, is still running. */
  hasProcesses(): boolean;
  /** Calls `start` with the confined form of a launch, which is valid only until `start` settles. */
  confine<T>(policy: Policy, layout: Layout, launch: Launch, start: (launch: Launch) => Promise<T>): Promise<T>;
  /**
   * Makes a server that is not listening yet reachable for commands on a loopback port, or with 0 on any. It gives the
   * port, or nothing if a command is using it.
   */
  expose(server: Server, port: number): Promise<number | undefined>;
  close(): Promise<void>;
}
