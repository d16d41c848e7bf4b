import { dirname, isAbsolute, join } from "node:path";
import type { ToolkitTurn } from "@windlass/protocol";
import { entryAt, isWithinAny, readRealPath, realPath } from "@windlass/sandbox/internal";
import { foldersDown } from "../context/project-docs.ts";
import type { Place } from "../workspace/place.ts";
import type { SkillCache } from "./find.ts";
import type { FoundSkill, SkillOptions, SkillRoot } from "./types.ts";

const IN_PROJECT = [".agents/skills", ".codex/skills"];

/** The skills of one session. The code that reads and lists them is loaded only if a folder of skills exists. */
export class Skills {
  readonly #options: SkillOptions;
  /** Whether commands run on this machine, and so can read the user's skills. */
  readonly #isLocal: boolean;
  readonly #cache: SkillCache = new Map();
  /** As of the latest search. */
  found: readonly FoundSkill[] = [];

  constructor(options: SkillOptions, isLocal: boolean) {
    this.#options = options;
    this.#isLocal = isLocal;
  }

  /** Searches the project's folders and then the user's. */
  async search(place: Pick<Place, "executor" | "scope" | "facts">, warn: (message: string) => void): Promise<void> {
    const { executor, scope, facts } = place;
    const { folders = [], disabled = [] } = this.#options;
    const read: SkillRoot["read"] = (paths, maxBytes) => executor.read(scope, { paths, maxBytes, forPrompt: true });
    const readOwn: SkillRoot["read"] = async (paths, most) => paths.map((path) => readRealPath(realPath(path), most));
    const inProject = foldersDown(facts.projectRoot, facts.cwd)
      .flatMap((folder) => IN_PROJECT.map((name) => join(folder, name)))
      .filter((path) => !(this.#isLocal && folders.includes(path)));
    const present = await read(inProject, 1);
    const roots = [
      ...inProject.filter((_, at) => present[at]?.kind !== "missing").map((path) => ({ path, isUsers: false, read })),
      ...folders.filter((path) => entryAt(path)).map((path) => ({ path, isUsers: true, read: readOwn })),
    ];
    const offPaths = disabled.filter(isAbsolute).flatMap((path) => [path, realPath(path)]);
    const found = new Map<string, FoundSkill>();
    for (const root of roots) {
      for (const skill of await (await import("./find.ts")).findSkills(root, this.#cache, warn)) {
        const isOff =
          disabled.includes(skill.name) || [skill.path, skill.realPath].some((path) => isWithinAny(path, offPaths));
        const use = skill.root.isUsers && !this.#isLocal ? "mention" : skill.use;
        if (!found.has(skill.realPath)) found.set(skill.realPath, { ...skill, use: isOff ? "disabled" : use });
      }
    }
    this.found = [...found.values()];
  }

  /** What the sandbox must show for the user's skills to be read: their roots, and what links in those lead to. */
  readable(): string[] {
    const own = this.found.filter(({ root, use }) => this.#isLocal && root.isUsers && use !== "disabled");
    const roots = new Map([...new Set(own.map(({ root }) => root))].map((root) => [root, realPath(root.path)]));
    const linked = own.filter((skill) => !skill.realPath.startsWith(`${roots.get(skill.root)}/`));
    return [...[...roots.keys()].map(({ path }) => path), ...linked.flatMap(({ path }) => [dirname(path), path])];
  }

  /** Loads the skills that the prompt names, and gives the section that lists the others, or "". */
  async offer(turn: ToolkitTurn): Promise<string> {
    // Whoever judges a request for approval takes no instructions from skills.
    if (this.found.length === 0 || turn.parent?.agent.kind === "approval_review") return "";
    const { listSkills, loadMentioned } = await import("./prompt.ts");
    await loadMentioned(this.found, turn);
    const listed = this.found.filter(({ use }) => use === "listed");
    return this.#options.listed === false || !turn.model.supports_tools ? "" : listSkills(listed, this.#options, turn);
  }
}
