import { undoLastTurn } from "@windlass/sdk";
import type { Invocation } from "./args/parse.ts";
import { loadSessionOptions } from "./args/session-options.ts";
import type { Io } from "./io/io.ts";
import { describeRestored } from "./text/restored-files.ts";
import { safeJson } from "./text/safe-text.ts";

/** `windlass undo`. It fails when it restores nothing, or has to leave a file. */
export async function undo(invocation: Invocation, { stdout }: Io): Promise<number> {
  const { json, redo } = invocation.flags;
  const { cwd, settings } = await loadSessionOptions(invocation);
  const files = await undoLastTurn({ cwd, settings, redo });
  stdout.write(`${json ? safeJson(files, 2) : describeRestored(files, cwd, stdout.style).join("\n")}\n`);
  return files.restored.length > 0 && files.skipped.length === 0 ? 0 : 1;
}
