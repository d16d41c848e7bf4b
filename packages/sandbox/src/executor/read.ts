import fs from "node:fs";
import { dirname, isAbsolute } from "node:path";
import type { Environment, ReadRequest, ReadResult } from "@windlass/protocol";
import { errorCode, failureReason, pinnedPath } from "../files/file-system.ts";
import { readFileStart } from "../files/read-file.ts";
import { storedSpelling } from "../files/spelling.ts";
import { isGitData } from "../policy/git-folders.ts";
import type { Policy } from "../policy/policy.ts";
import { userHomes } from "../policy/protected-paths.ts";
import { absolutePath } from "../policy/read-rules.ts";
import { entryAt, isWithin, realPath } from "../policy/real-path.ts";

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

/** What to open so that a real path can be read: a file's folder, unless that holds the workspace, a home or /tmp. */
export function folderToOpen(path: string, policy: Policy, env: Environment): string {
  const folder = dirname(path);
  const holdsMuch = [policy.cwd, "/tmp", ...userHomes(env)].some((inner) => isWithin(realPath(inner), folder));
  return holdsMuch || entryAt(path)?.isDirectory() ? path : folder;
}

/** The executor's `read`, for one path. */
export function readPath(
  policy: Policy,
  name: string,
  { maxBytes, forPrompt }: ReadRequest,
  env: Environment,
): ReadResult {
  const expanded = name.startsWith("~") ? absolutePath(name, policy.cwd, env) : name;
  const asked = isAbsolute(expanded) ? expanded : `${policy.cwd}/${expanded}`;
  // Most instruction files do not exist, and the model never learns of them, so the policy need not be asked.
  if (forPrompt && !entryAt(asked)) return { kind: "missing", path: asked };
  const spelt = storedSpelling(asked);
  const access = policy.checkRead(spelt);
  const { path } = access;
  // A project's root, which settings can mark by other names than `.git`, may lie above what commands see.
  const isProjectDoc = forPrompt && path === spelt && isWithin(policy.cwd, dirname(path));
  if (!access.allowed && !(access.approvable && isProjectDoc)) {
    const toOpen = access.approvable && entryAt(path) && folderToOpen(path, policy, env);
    return { kind: "denied", path, reason: access.reason, ...(toOpen && { toOpen }) };
  }
  if (forPrompt && path !== spelt && isGitData(path, policy.cwd)) {
    return { kind: "denied", path, reason: `${path} is Git's own data, which may hold credentials.` };
  }
  const result = readRealPath(path, maxBytes);
  return forPrompt && result.kind === "missing" ? { kind: "failed", path, reason: "it links to no such file" } : result;
}
