import fs from "node:fs";
import { isAbsolute } from "node:path";
import type { ReadRequest, ReadResult } from "@windlass/protocol";
import { errorCode, failureReason, pinnedPath } from "../files/file-system.ts";
import { readFileStart } from "../files/read-file.ts";
import { storedSpelling } from "../files/spelling.ts";
import { isGitData, type Policy } from "../policy/policy.ts";
import { entryAt } from "../policy/real-path.ts";

function listFolder(realPath: string): string[] {
  const fd = fs.openSync(realPath, fs.constants.O_RDONLY | fs.constants.O_DIRECTORY | fs.constants.O_NOFOLLOW);
  try {
    const entries = fs.readdirSync(pinnedPath(fs, fd, realPath), { withFileTypes: true });
    return entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)).sort();
  } finally {
    fs.closeSync(fd);
  }
}

/** Reads what is at a real path that the caller has judged. */
export function readRealPath(path: string, maxBytes: number): ReadResult {
  try {
    if (fs.lstatSync(path).isDirectory()) return { kind: "folder", path, entries: listFolder(path) };
    const { bytes, stats } = readFileStart(fs, path, maxBytes);
    return { kind: "file", path, base64: bytes.toString("base64"), size: stats.size };
  } catch (error) {
    if (errorCode(error) === "ENOENT") return { kind: "missing", path };
    return { kind: "failed", path, reason: failureReason(error) };
  }
}

/** The executor's `read`, for one path. */
export function readPath(policy: Policy, name: string, { maxBytes, forPrompt }: ReadRequest): ReadResult {
  const asked = isAbsolute(name) ? name : `${policy.cwd}/${name}`;
  // Most instruction files do not exist, and the model never learns of them, so the policy need not be asked.
  if (forPrompt && !entryAt(asked)) return { kind: "missing", path: asked };
  const spelt = storedSpelling(asked);
  const access = policy.checkRead(spelt);
  const { path } = access;
  if (!access.allowed) return { kind: "denied", path, reason: access.reason };
  if (forPrompt && path !== spelt && isGitData(path, policy.cwd)) {
    return { kind: "denied", path, reason: `${path} is Git's own data, which may hold credentials.` };
  }
  const result = readRealPath(path, maxBytes);
  return forPrompt && result.kind === "missing" ? { kind: "failed", path, reason: "it links to no such file" } : result;
}
