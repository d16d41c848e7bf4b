import fs from "node:fs";
import { type ToolContext, type ToolOutput, toolOutput, WindlassError } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import type { Policy } from "@windlass/sandbox";
import { projectFolders } from "@windlass/sandbox";
import { diffSteps, NetChanges } from "../diff/net-changes.ts";
import { commitSteps } from "./commit.ts";
import type { Step } from "./file-version.ts";
import { parsePatch } from "./parse.ts";
import { planSteps } from "./plan.ts";

const MARKS = { add: "A", update: "M", delete: "D" } as const;
const REJECTED = "patch rejected";

function failure(prefix: string, error: unknown): ToolOutput {
  const { message, hint } = toWindlassError(error);
  return toolOutput({ content: `${prefix}: ${message}${hint ? ` ${hint}` : ""}`, isError: true });
}

/** Equal for the spellings that macOS takes for one name. */
function spelling(path: string): string {
  return path.normalize().toLowerCase();
}

function success(steps: readonly Step[], elapsedMs: number): ToolOutput {
  const lines = Object.entries(MARKS).flatMap(([kind, mark]) =>
    steps.filter((step) => step.change.kind === kind).map((step) => `${mark} ${step.name}\n`),
  );
  const header = `Exit code: 0\nWall time: ${Number((elapsedMs / 1000).toFixed(1))} seconds\nOutput:\n`;
  return toolOutput({ content: `${header}Success. Updated the following files:\n${lines.join("")}`, value: {} });
}

/** The patches of one turn: each goes through the policy and approval, and all add up to one diff. */
export class TurnPatches {
  private readonly policy: () => Policy;
  private readonly root: string;
  private readonly net = new NetChanges();

  constructor(policy: () => Policy) {
    this.policy = policy;
    [this.root] = projectFolders(policy().cwd);
  }

  async apply(patch: string, cwd: string, context: ToolContext): Promise<ToolOutput> {
    const started = Date.now();
    const reasons: string[] = [];
    let prefix = "apply_patch verification failed";
    const checkPath = (path: string): void => {
      const access = this.policy().checkWrite(path, { followLast: false });
      let refusal = access.allowed || access.approvable ? undefined : access.reason;
      // The verdict is about another file if a command has just swapped a folder for a link.
      if (spelling(access.path) !== spelling(path)) refusal ??= `${path} was moved while in use.`;
      if (refusal !== undefined) {
        prefix = REJECTED;
        throw new WindlassError("tool_failed", refusal);
      }
      if (!access.allowed) reasons.push(access.reason);
    };
    let steps: Step[];
    try {
      steps = planSteps(parsePatch(patch), { cwd, fs, checkPath });
    } catch (error) {
      return failure(prefix, error);
    }

    const changes = steps.map((step) => step.change);
    const diff = diffSteps(steps, { root: this.root, exact: false });
    let applied = false;
    await context.emit({ type: "patch.started", changes, diff });
    try {
      const [reason] = reasons;
      if (reason !== undefined) {
        const paths = [...new Set(steps.flatMap((step) => [step.before?.path ?? [], step.after?.path ?? []].flat()))];
        const outcome = await context.requestApproval({ kind: "patch", paths, diff, reason });
        if (!outcome.approved) return failure(REJECTED, `${reason} ${outcome.reason}`);
      }
      if (context.signal.aborted) return failure(REJECTED, "The turn was cancelled. No file was changed.");
      const leftovers = commitSteps(steps, fs);
      applied = true;
      this.net.add(steps);
      for (const path of leftovers) {
        await context.emit({ type: "warning", message: `The patch's backup ${path} could not be removed.` });
      }
      return success(steps, Date.now() - started);
    } catch (error) {
      return failure("apply_patch failed", error);
    } finally {
      await context.emit({ type: "patch.completed", changes, applied });
    }
  }

  diff(): string {
    return this.net.diff({ root: this.root, exact: true });
  }
}
