import { type ReadResult, type ToolContext, WindlassError } from "@windlass/protocol";
import type { Place } from "../workspace/place.ts";

/** A number of bytes. */
export const MIB = 1024 * 1024;

/** Reads one path through the executor. If it is outside the workspace, the user is asked to open its folder. */
export async function readOne(
  place: Place,
  path: string,
  limitMib: number,
  context: Pick<ToolContext, "requestApproval">,
): Promise<ReadResult> {
  async function read(): Promise<ReadResult> {
    const [result] = await place.executor.read(place.scope, { paths: [path], maxBytes: limitMib * MIB });
    return result ?? { kind: "failed", path, reason: "the executor gave no result" };
  }
  const result = await read();
  if (result.kind !== "denied" || result.toOpen === undefined) return result;
  const outcome = await context.requestApproval({ kind: "read", path: result.toOpen });
  if (!outcome.approved) return { ...result, reason: `${result.reason} ${outcome.reason}` };
  place.open(result.toOpen);
  return read();
}

/** Why a path could not be read as a file. It has no full stop. */
export function whyUnread(result: Exclude<ReadResult, { kind: "file" }>): string {
  if (result.kind === "missing") return "no such file or directory";
  return result.kind === "folder" ? "it is a folder" : result.reason.replace(/\.$/, "");
}

/** The bytes of a file that was read whole. Otherwise it throws an error that calls the file `name`. */
export function wholeFile(name: string, result: ReadResult, limitMib: number): Buffer {
  if (result.kind === "denied") throw new WindlassError("tool_failed", result.reason);
  if (result.kind === "file" && result.size <= limitMib * MIB) return Buffer.from(result.base64, "base64");
  const why = result.kind === "file" ? `it is over the limit of ${limitMib} MiB` : whyUnread(result);
  throw new WindlassError("invalid_argument", `Cannot read ${name}: ${why}.`);
}
