import { resolve } from "node:path";
import { type FileWrite, type PatchPath, type PatchTarget, WindlassError } from "@windlass/protocol";
import { sha256 } from "@windlass/sandbox/internal/patch";
import { editBytes } from "./edit.ts";
import type { Operation } from "./parse.ts";
import { type FileVersion, isLink, type Step } from "./step.ts";

/** An operation that gives a file's new bytes from its present ones. With `creates`, the file may be missing. */
export interface Rewrite {
  readonly kind: "rewrite";
  readonly path: string;
  readonly creates: boolean;
  bytes(before: FileVersion | undefined): Buffer;
}

/** What a patch or a file tool asks of one file. */
export type Edit = Operation | Rewrite;

function refuse(message: string, hint?: string): WindlassError {
  return new WindlassError("invalid_argument", message, { hint });
}

function destinationOf({ path, moveTo }: Extract<Operation, { kind: "update" }>, cwd: string): string | undefined {
  return moveTo !== undefined && resolve(cwd, moveTo) !== resolve(cwd, path) ? moveTo : undefined;
}

/** The paths that {@link planSteps} needs to know about, in the order in which it uses them. */
export function pathsOf(edits: readonly Edit[], cwd: string): PatchPath[] {
  return edits.flatMap((edit): PatchPath | PatchPath[] => {
    const name = edit.path;
    if (edit.kind === "rewrite") return { name, use: edit.creates ? "write" : "edit" };
    if (edit.kind !== "update") return { name, use: edit.kind === "add" ? "create" : "delete" };
    const destination = destinationOf(edit, cwd);
    if (!destination) return { name, use: "edit" };
    return [
      { name, use: "move" },
      { name: destination, use: "create" },
    ];
  });
}

function versionOf({ path, content }: PatchTarget): FileVersion | undefined {
  return content && { path, mode: content.mode, bytes: Buffer.from(content.base64, "base64") };
}

function checkWritable(name: string, { unwritable }: PatchTarget): void {
  if (unwritable) throw refuse(`Cannot write ${name}: ${unwritable}.`);
}

/** Works out what each file becomes. `targets` say what is at the paths that {@link pathsOf} gave. */
export function planSteps(edits: readonly Edit[], cwd: string, targets: readonly PatchTarget[]): Step[] {
  const steps: Step[] = [];
  const claimed = new Map<string, string>();
  /** Paths that an earlier step leaves empty, with that step's index. */
  const vacated = new Map<string, number>();
  let used = 0;

  function nextTarget(): PatchTarget {
    const target = targets[used++];
    if (!target) throw new WindlassError("internal", "The executor did not describe every path of the patch.");
    return target;
  }

  function claim({ identity }: PatchTarget, name: string): void {
    const other = claimed.get(identity);
    if (other !== undefined) {
      const clash = other === name ? `The patch names ${name} twice.` : `${other} and ${name} are the same file.`;
      throw refuse(clash, "Put all of a file's changes under one header.");
    }
    claimed.set(identity, name);
  }

  function existing(target: PatchTarget, name: string, stays: boolean): FileVersion {
    const version = versionOf(target);
    if (!version) throw refuse(`Cannot read ${name}: no such file or directory.`);
    claim(target, name);
    if (!stays) vacated.set(target.identity, steps.length);
    return version;
  }

  function unused(name: string, hint: string): { path: string; vacatedBy?: number } {
    const target = nextTarget();
    const vacatedBy = vacated.get(target.identity);
    if (vacated.delete(target.identity)) return { path: target.path, vacatedBy };
    if (target.exists) throw refuse(`${name} already exists.`, hint);
    claim(target, name);
    return target;
  }

  function add(name: string, text: string): void {
    const hint = 'Use "*** Update File:", or replace it with "*** Delete File:" and then "*** Add File:".';
    const { path, vacatedBy = steps.length } = unused(name, hint);
    const earlier = steps[vacatedBy];
    const replaced = earlier?.before && !earlier.after && !isLink(earlier.before) ? earlier.before : undefined;
    steps[replaced ? vacatedBy : steps.length] = {
      name,
      change: { path: resolve(cwd, name), kind: replaced ? "update" : "add" },
      before: replaced,
      after: {
        path: replaced && earlier?.name === name ? replaced.path : path,
        bytes: Buffer.from(text),
        mode: replaced?.mode,
      },
    };
  }

  function update(operation: Extract<Operation, { kind: "update" }>): void {
    const { path: name, chunks } = operation;
    const destination = destinationOf(operation, cwd);
    const source = nextTarget();
    const before = existing(source, name, !destination);
    if (isLink(before)) throw refuse(`${name} is a symbolic link.`, "Move it with a command.");
    if (chunks.length > 0) checkWritable(name, source);
    const { path } = destination
      ? unused(destination, 'To replace it, put "*** Delete File:" before the move.')
      : before;
    const { bytes, origins } =
      chunks.length > 0 ? editBytes(name, before.bytes, chunks) : { ...before, origins: undefined };
    steps.push({
      name: destination ?? name,
      change: { path: resolve(cwd, name), kind: "update", ...(destination && { movedTo: resolve(cwd, destination) }) },
      before,
      after: { path, bytes, mode: before.mode },
      origins,
    });
  }

  function rewrite({ path: name, bytes }: Rewrite): void {
    const target = nextTarget();
    checkWritable(name, target);
    const before = versionOf(target);
    const after = { path: target.path, bytes: bytes(before), mode: before?.mode };
    steps.push({ name, change: { path: resolve(cwd, name), kind: before ? "update" : "add" }, before, after });
  }

  for (const edit of edits) {
    const name = edit.path;
    if (edit.kind === "add") add(name, edit.text);
    else if (edit.kind === "update") update(edit);
    else if (edit.kind === "rewrite") rewrite(edit);
    else {
      const before = existing(nextTarget(), name, false);
      steps.push({ name, change: { path: resolve(cwd, name), kind: "delete" }, before });
    }
  }
  return steps;
}

/** What becomes of each real path that the steps touch. */
export function writesOf(steps: readonly Step[]): FileWrite[] {
  const writes = new Map<string, FileWrite>();
  const merge = (write: FileWrite): unknown => writes.set(write.path, { ...writes.get(write.path), ...write });
  for (const { before, after } of steps) {
    if (before) merge({ path: before.path, expected: { mode: before.mode ?? 0, sha256: sha256(before.bytes) } });
    if (after)
      merge({ path: after.path, base64: after.bytes.toString("base64"), ...(before && { inherits: before.path }) });
  }
  return [...writes.values()];
}
