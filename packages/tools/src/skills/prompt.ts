import { type ModelInfo, resolvedContextWindow, type ToolkitTurn } from "@windlass/protocol";
import { BYTES_PER_TOKEN, errorMessage } from "@windlass/protocol/internal";
import { textOfFile } from "./find.ts";
import type { FoundSkill, SkillOptions } from "./types.ts";

const INTRODUCTION =
  "A skill is a file of instructions for one kind of task. When a task fits a skill below, read its file first.";
const USAGE = `### How to use skills
- Use a skill when the user names it, or when the task clearly fits its description. Say in a line which you use.
- A skill that the user writes as $name is added to the conversation. Read any other yourself, to its end.
- Paths in a skill start at its folder. Open only the references that the task needs.
- Run a skill's scripts and reuse its assets, rather than writing them again.
- If a skill is missing or does not work, say so and go on as well as you can. The user's request outranks a skill.`;

const MAX_DESCRIPTION_BYTES = 4096;
const WINDOW_SHARE = 0.02;
/** The most that a model in no catalog gets, since its window may be a guess. */
const UNKNOWN_MODEL_BYTES = 8000;
/** The part of the window that the skills of one prompt may fill. */
const MENTION_SHARE = 0.25;
const MENTION = /(?<![\w$\\])\$([\p{L}\p{N}_]+(?:[-:.][\p{L}\p{N}_]+)*)/gu;

const windowBytes = (model: ModelInfo): number =>
  (resolvedContextWindow(model) ?? UNKNOWN_MODEL_BYTES / WINDOW_SHARE / BYTES_PER_TOKEN) * BYTES_PER_TOKEN;

function shorten(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  if (maxBytes <= 3) return "";
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - 3));
  return `${text.slice(0, read)}…`;
}

/** The list, with descriptions of at most `length` bytes. With `short`, paths start at a table of roots. */
function render(skills: readonly FoundSkill[], length: number, short: boolean): string {
  const roots = short ? [...new Set(skills.map(({ root }) => root.path))] : [];
  const table = roots.map((root, index) => `- \`r${index}\` = \`${root}\``);
  const lines = skills.map(({ name, description, path, root }) => {
    const file = short ? `r${roots.indexOf(root.path)}${path.slice(root.path.length)}` : path;
    return `- ${name}: ${shorten(description, length)} (file: ${file})`;
  });
  return [...(short ? ["### Skill roots", ...table] : []), "### Available skills", ...lines].join("\n");
}

/** The largest number up to `max` that passes, or 0. All below one that passes must pass too. */
function largest(max: number, passes: (value: number) => boolean): number {
  if (passes(max)) return max;
  let low = 0;
  for (let high = max; low < high; ) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The section that lists the skills, or "". To fit, it shortens the paths, then the descriptions, then the list. */
export function listSkills(skills: readonly FoundSkill[], { maxTokens }: SkillOptions, turn: ToolkitTurn): string {
  const { model } = turn;
  const cap = model.used_fallback_model_metadata ? UNKNOWN_MODEL_BYTES : Number.POSITIVE_INFINITY;
  const budget = maxTokens ? maxTokens * BYTES_PER_TOKEN : Math.min(cap, windowBytes(model) * WINDOW_SHARE);
  const fits = (text: string): boolean => Buffer.byteLength(text) <= budget;
  let list = render(skills, budget, false);
  let count = skills.length;
  if (!fits(list)) {
    count = largest(count, (first) => fits(render(skills.slice(0, first), 0, true)));
    const kept = skills.slice(0, count);
    const length = largest(MAX_DESCRIPTION_BYTES, (bytes) => fits(render(kept, bytes, true)));
    list = render(kept, length, true);
  }
  if (count < skills.length) {
    turn.warn(
      `Only ${count} of ${skills.length} skills fit in the model's list (skills.max_context_tokens). $name still loads any of them.`,
    );
  }
  if (count === 0) return "";
  const usage = model.include_skills_usage_instructions ? [USAGE] : [];
  return ["<skills_instructions>", "## Skills", INTRODUCTION, list, ...usage, "</skills_instructions>"].join("\n");
}

/** Adds the whole file of each skill that the prompt names as `$name`. */
export async function loadMentioned(skills: readonly FoundSkill[], turn: ToolkitTurn): Promise<void> {
  const names = new Set(Array.from(turn.request?.matchAll(MENTION) ?? [], ([, name]) => name));
  let room = Math.floor(windowBytes(turn.model) * MENTION_SHARE);
  for (const name of names) {
    const named = skills.filter((skill) => skill.name === name);
    if (named.length === 0) continue;
    const usable = named.filter(({ use }) => use !== "disabled");
    try {
      const results = (await Promise.all(usable.map(({ root, path }) => root.read([path], room + 1)))).flat();
      const [text, ...others] = new Set(results.map(textOfFile));
      const paths = usable.map(({ path }) => path);
      if (text === undefined) throw new Error("the settings turn it off");
      if (others.length > 0) throw new Error(`different skills have that name (${paths.join(", ")})`);
      if (results.some((result) => result.kind === "file" && result.size > room)) {
        throw new Error(`with ${paths[0]}, the prompt's skills would fill over a quarter of the model's window`);
      }
      room -= Buffer.byteLength(text);
      const message = `<skill>\n<name>${name}</name>\n<path>${paths[0]}</path>\n${text.trim()}\n</skill>`;
      turn.addContext?.({ key: `skill:${name}`, role: "user", text: message });
    } catch (error) {
      turn.warn(`The skill $${name} was not loaded: ${errorMessage(error)}.`);
    }
  }
}
