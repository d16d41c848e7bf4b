import type { FileVersion, Step } from "../patch/step.ts";
import { type DiffStyle, type FilePair, formatFileDiff } from "./file-diff.ts";
import { ADDED } from "./pair-lines.ts";

/** Adds up steps. It keeps only the first and the latest version of each path. */
export class NetChanges {
  private readonly first = new Map<string, FileVersion | undefined>();
  /** For each path that now has a file: that file, and the version that it descends from. */
  private readonly latest = new Map<string, FilePair>();

  add(steps: readonly Step[]): void {
    for (const step of steps) {
      const { before, after } = step;
      const earlier = before && this.latest.get(before.path);
      if (before) {
        if (!this.first.has(before.path)) this.first.set(before.path, before);
        this.latest.delete(before.path);
      }
      if (!after) continue;
      if (!this.first.has(after.path)) this.first.set(after.path, undefined);
      this.latest.set(after.path, earlier ? follow(earlier, step) : step);
    }
  }

  /** The diff from the first versions to the latest, in the order in which the paths were first changed. */
  diff(style: DiffStyle): string {
    const pairs = new Map<string, FilePair>();
    for (const [path, before] of this.first) {
      const latest = this.latest.get(path);
      pairs.set(path, {
        before,
        after: latest?.after,
        origins: latest?.before === before ? latest?.origins : undefined,
      });
    }
    for (const [path, latest] of this.latest) {
      const source = latest.before && pairs.get(latest.before.path);
      if (!source || source.after || source.before !== latest.before || this.first.get(path)) continue;
      pairs.delete(latest.before?.path ?? "");
      pairs.set(path, latest);
    }
    return [...pairs.values()].map((pair) => formatFileDiff(pair, style)).join("");
  }
}

/** Two changes to one file as one. Its lines can be traced through both unless a command changed it in between. */
function follow(earlier: FilePair, { before, after, origins }: Step): FilePair {
  const unbroken = before && earlier.after?.bytes.equals(before.bytes);
  const traced = unbroken ? origins?.map((line) => earlier.origins?.[line] ?? ADDED) : undefined;
  return { before: earlier.before, after, origins: traced };
}

/** The diff of one patch. */
export function diffSteps(steps: readonly Step[], style: DiffStyle): string {
  const changes = new NetChanges();
  changes.add(steps);
  return changes.diff(style);
}
