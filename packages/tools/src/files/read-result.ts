import { type ReadResult, WindlassError } from "@windlass/protocol";
import type { Place } from "../workspace/place.ts";

/** A number of bytes. */
export const MIB = 1024 * 1024;

/** Reads one path through the executor. */
export async function readOne({ executor, scope }: Place, path: string, limitMib: number): Promise<ReadResult> {
  const [result] = await executor.read(scope, { paths: [path], maxBytes: limitMib * MIB });
  return result ?? { kind: "failed", path, reason: "the executor gave no result" };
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
