import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import type { RolloutHeader, RolloutSummary } from "@windlass/protocol";
import { readLines } from "./read-lines.ts";

/** Room for a header with the longest path that a system allows. */
const HEADER_BYTES = 8192;

function readHeader(file: string, buffer: Buffer): RolloutHeader | undefined {
  let length: number;
  try {
    const fd = openSync(file, "r");
    try {
      length = readSync(fd, buffer);
    } finally {
      closeSync(fd);
    }
  } catch (error) {
    // Any other failure, such as a lack of descriptors, would make an older conversation pass for the latest.
    if (["ENOENT", "EISDIR", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
  const line = buffer.subarray(0, buffer.subarray(0, length).indexOf(0x0a) + 1);
  // A full disk can leave a header with no conversation after it.
  if (line.length === length) return undefined;
  const header = readLines(line).values[0] as Partial<RolloutHeader> | null | undefined;
  return header?.type === "session" && typeof header.title === "string" ? (header as RolloutHeader) : undefined;
}

/** Lists a folder's rollouts, latest first, reading only the headers that the filter needs. Other files are passed over. */
export function listFiles(
  dir: string,
  { cwd, limit = Infinity, parentId }: { cwd?: string; limit?: number; parentId?: string },
): RolloutSummary[] {
  if (!existsSync(dir)) return [];
  const files = readdirSync(dir)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => ({ name, changed: statSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed || (a.name < b.name ? 1 : -1));
  const buffer = Buffer.alloc(HEADER_BYTES);
  const found: RolloutSummary[] = [];
  for (const { name, changed } of files) {
    if (found.length >= limit) break;
    const header = readHeader(join(dir, name), buffer);
    if (!header || header.parentId !== parentId || (cwd !== undefined && header.cwd !== cwd)) continue;
    const { type: _type, version: _version, ...summary } = header;
    found.push({ ...summary, id: name.slice(0, -".jsonl".length), updatedAt: new Date(changed).toISOString() });
  }
  return found;
}
