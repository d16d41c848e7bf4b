import type { RestoredFiles } from "@windlass/protocol";
import { createWorkspace } from "@windlass/tools";
import { resolveSettings } from "../settings/resolve.ts";
import type { HomeOptions } from "../settings/types.ts";
import type { SandboxOptions } from "./types.ts";
import { planWorkspace } from "./workspace.ts";

/** What {@link undoLastTurn} takes. */
export interface UndoOptions extends HomeOptions, Pick<SandboxOptions, "cwd" | "executor" | "snapshots"> {
  /** Takes the folder's latest undo back instead. */
  readonly redo?: boolean;
}

/** Restores the files of the latest turn in a folder that changed any, whichever conversation it was in. */
export async function undoLastTurn(options: UndoOptions = {}): Promise<RestoredFiles> {
  const workspace = createWorkspace(planWorkspace(options, resolveSettings(options)));
  try {
    return await workspace.undo({ redo: options.redo });
  } finally {
    await workspace.close();
  }
}
