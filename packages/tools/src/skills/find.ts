import { basename, dirname, join } from "node:path";
import type { ReadResult } from "@windlass/protocol";
import { asObject, errorMessage } from "@windlass/protocol/internal";
import { whyUnread } from "../files/read-result.ts";
import { type FrontMatter, parseMapping, readFrontMatter } from "./front-matter.ts";
import type { FoundSkill, SkillRoot } from "./types.ts";

const MAX_DEPTH = 6;
const MAX_PATHS = 2000;
/** The front matter has to end within this many bytes. */
const HEAD_BYTES = 16_384;

type Warn = (message: string) => void;

/** What each SKILL.md held at the last search, so that only a changed one is parsed again. */
export type SkillCache = Map<string, { readonly base64: string; readonly head: FrontMatter }>;

/** The text of a file that was read. Otherwise it throws a phrase that says why not. */
export function textOfFile(result: ReadResult = { kind: "missing", path: "" }): string {
  if (result.kind !== "file") throw new Error(whyUnread(result));
  return new TextDecoder().decode(Buffer.from(result.base64, "base64")).replace(/\r\n?/g, "\n");
}

/** The SKILL.md files below a root. A skill's own folders, and hidden ones, are not searched. */
async function skillFiles(root: SkillRoot, warn: Warn): Promise<{ path: string; hasPolicy: boolean }[]> {
  const files: { path: string; hasPolicy: boolean }[] = [];
  const seen = new Set<string>();
  let level = [root.path];
  for (let depth = 0, left = MAX_PATHS; depth <= MAX_DEPTH && level.length > 0; depth++) {
    if (level.length > left) warn(`The search for skills in ${root.path} stopped after ${MAX_PATHS} entries.`);
    const paths = level.slice(0, left);
    left -= paths.length;
    level = [];
    for (const [index, result] of (await root.read(paths, 1)).entries()) {
      const path = paths[index] as string;
      if (result.kind === "denied" || result.kind === "failed") {
        warn(`${path} was not searched for skills: ${whyUnread(result)}.`);
      }
      if (result.kind !== "folder" || seen.has(result.path)) continue;
      seen.add(result.path);
      const { entries } = result;
      const file = entries.find((name) => name.toLowerCase() === "skill.md");
      if (file) files.push({ path: join(path, file), hasPolicy: entries.includes("agents/") });
      if (file && depth > 0) continue;
      // An entry without a slash can be a link to a folder.
      for (const name of entries) if (!/^(\.|node_modules\/)/.test(name)) level.push(join(path, name.replace("/", "")));
    }
  }
  return files;
}

/** Whether the file in which Codex keeps a skill's policy hides it from the model. */
async function isHiddenByPolicy(root: SkillRoot, folder: string): Promise<boolean> {
  const [result] = await root.read([join(folder, "agents/openai.yaml")], HEAD_BYTES);
  if (result?.kind === "missing") return false;
  try {
    return /^(false|no)$/i.test(String(asObject(parseMapping(textOfFile(result)).policy).allow_implicit_invocation));
  } catch (cause) {
    throw new Error(`agents/openai.yaml cannot be used: ${errorMessage(cause)}`, { cause });
  }
}

/** The skills of one root, by name. Each that is broken gets a warning. */
export async function findSkills(root: SkillRoot, cache: SkillCache, warn: Warn): Promise<FoundSkill[]> {
  const files = await skillFiles(root, warn);
  const results = await root.read(
    files.map(({ path }) => path),
    HEAD_BYTES,
  );
  const skills: FoundSkill[] = [];
  for (const [index, { path, hasPolicy }] of files.entries()) {
    const result = results[index];
    const base64 = result?.kind === "file" ? result.base64 : "";
    try {
      const known = cache.get(path);
      const head = known?.base64 === base64 ? known.head : readFrontMatter(textOfFile(result), basename(dirname(path)));
      cache.set(path, { base64, head });
      const isHidden = head.mentionOnly || (hasPolicy && (await isHiddenByPolicy(root, dirname(path))));
      const { name, description } = head;
      skills.push({
        name,
        description,
        path,
        use: isHidden ? "mention" : "listed",
        root,
        realPath: result?.path ?? path,
      });
    } catch (error) {
      warn(`The skill ${path} was skipped: ${errorMessage(error)}.`);
    }
  }
  return skills.sort((one, other) => (one.name < other.name ? -1 : 1));
}
