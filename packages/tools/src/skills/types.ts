import type { ReadResult } from "@windlass/protocol";

/** How skills are found and listed. */
export interface SkillOptions {
  /** The user's own folders of skills, as absolute paths on this machine. The project's are always searched. */
  readonly folders?: readonly string[];
  /** False sends no list. `$name` still loads a skill. */
  readonly listed?: boolean;
  /** The most tokens that the list may take. The default is 2% of the window. */
  readonly maxTokens?: number;
  /** The skills to turn off, each by its name, its SKILL.md or a folder that holds it. */
  readonly disabled?: readonly string[];
}

/** A folder of instructions for one kind of task. */
export interface Skill {
  readonly name: string;
  readonly description: string;
  /** The absolute path of its SKILL.md. */
  readonly path: string;
  /** A `mention` skill is not listed for the model, so only `$name` loads it. */
  readonly use: "listed" | "mention" | "disabled";
}

/** A folder to search, and the way to read in it. */
export interface SkillRoot {
  readonly path: string;
  /** Whether it is the user's, and so on this machine and outside the workspace. */
  readonly isUsers: boolean;
  read(paths: readonly string[], maxBytes: number): Promise<readonly ReadResult[]>;
}

/** A skill, and where it was found. */
export interface FoundSkill extends Skill {
  readonly root: SkillRoot;
  /** Its SKILL.md with every link followed. */
  readonly realPath: string;
}
