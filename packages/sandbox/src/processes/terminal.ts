import { closeSync, constants, openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { openMasters } from "./descriptors.ts";

interface PtyBinding {
  open(columns: number, rows: number): { master: number; slave: number; pty: string };
}

/** A pseudo-terminal. The command gets `slave`, and Windlass reads and types at `master`. */
export interface Terminal {
  readonly master: number;
  readonly slave: number;
  readonly path: string;
}

function loadBinding(): PtyBinding {
  try {
    // Only the binding is used. The package's own spawn cannot pass a descriptor, and drops output at exit.
    const require = createRequire(import.meta.url);
    return require("@lydell/node-pty/requireBinary.js").requireBinary("pty.node");
  } catch (cause) {
    const why = errorMessage(cause).split("\n")[0];
    throw new WindlassError(
      "tool_failed",
      `A tty needs the optional package @lydell/node-pty (${why}). Run the command without a tty.`,
      {
        cause,
      },
    );
  }
}

/** Opens a pseudo-terminal. Whoever closes `master` takes it out of {@link openMasters}. */
export function openTerminal(): Terminal {
  const opened = loadBinding().open(120, 40);
  // The binding's own descriptor is non-blocking and inheritable.
  const slave = openSync(opened.pty, constants.O_RDWR | constants.O_NOCTTY);
  closeSync(opened.slave);
  openMasters.add(opened.master);
  return { master: opened.master, slave, path: opened.pty };
}

/** Types as many of the bytes as the terminal has room for, and gives their number. */
export function typeInto(terminal: Terminal, bytes: Buffer): number {
  try {
    return openMasters.has(terminal.master) ? writeSync(terminal.master, bytes) : 0;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    return 0;
  }
}
