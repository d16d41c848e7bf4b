import { dirname, resolve } from "node:path";
import type { PatchPath, PatchTarget, SecretMask, ToolContext } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import { diffSteps, NetChanges } from "../diff/net-changes.ts";
import { readOne } from "../files/read-result.ts";
import type { Place } from "../workspace/place.ts";
import { type Edit, pathsOf, planSteps, writesOf } from "./plan.ts";
import { type Step, textsOf } from "./step.ts";

/** What became of some edits: their steps were applied, or they failed at the check, the permission or the write. */
export type EditOutcome =
  { readonly steps: readonly Step[] } | { readonly failed: "check" | "permission" | "write"; readonly message: string };

function explain(error: unknown): string {
  const { message, hint } = toWindlassError(error);
  return hint ? `${message} ${hint}` : message;
}

/** The edits of one turn: each goes through the executor's policy and approval, and all add up to one diff. */
export class TurnEdits {
  readonly #place: Place;
  readonly #net = new NetChanges();
  #secrets: SecretMask | undefined;

  constructor(place: Place) {
    this.#place = place;
  }

  /** Applies all the edits or none. Their paths start at `cwd`. It rejects only when the approval is deferred. */
  async apply(place: Place, readEdits: () => readonly Edit[], cwd: string, context: ToolContext): Promise<EditOutcome> {
    const { executor, scope, facts } = place;
    let targets: readonly PatchTarget[];
    let steps: Step[];
    let named: PatchPath[] = [];
    try {
      const edits = readEdits();
      named = pathsOf(edits, cwd);
      targets = await executor.preparePatch(scope, { cwd, paths: named });
      await place.enter([...new Set(targets.map(({ path }) => dirname(path)))], context);
      steps = planSteps(edits, cwd, targets);
    } catch (error) {
      if (toWindlassError(error).code !== "tool_failed") return { failed: "check", message: explain(error) };
      // Even a failed edit tells what a file holds, so one outside the workspace must first be opened for reading.
      for (const { name } of named) {
        const result = await readOne(place, resolve(cwd, name), 0, context);
        if (place.scope !== scope) return this.apply(place, readEdits, cwd, context);
        if (result.kind === "denied" && result.toOpen) return { failed: "permission", message: result.reason };
      }
      return { failed: "permission", message: explain(error) };
    }

    const changes = steps.map((step) => step.change);
    const writes = writesOf(steps);
    const diff = diffSteps(steps, { root: facts.repositoryRoot, exact: false });
    const reason = targets.find((target) => target.needsApproval)?.needsApproval;
    let applied = false;
    await context.emit({ type: "patch.started", changes, diff, ...(place.patchTexts && { texts: textsOf(steps) }) });
    try {
      if (reason !== undefined) {
        const paths = writes.map(({ path }) => path);
        const outcome = await context.requestApproval({ kind: "patch", paths, diff, reason });
        if (!outcome.approved) return { failed: "permission", message: `${reason} ${outcome.reason}` };
      }
      if (context.signal.aborted)
        return { failed: "permission", message: "The turn was cancelled. No file was changed." };
      // The rights may have narrowed while the user was being asked.
      const result = await executor
        .commitPatch(place.scope, { writes, approved: reason !== undefined })
        .catch(toWindlassError);
      if ("code" in result) return { failed: "write", message: explain(result) };
      applied = true;
      this.#secrets = context.secrets;
      this.#net.add(steps);
      for (const path of result.leftovers) {
        await context.emit({ type: "warning", message: `The patch's spare file ${path} could not be removed.` });
      }
      return { steps };
    } finally {
      await context.emit({ type: "patch.completed", changes, applied });
    }
  }

  /** The net change of the edits that were applied. */
  diff(): string {
    return this.#net.diff({ root: this.#place.facts.repositoryRoot, exact: true, secrets: this.#secrets });
  }
}
