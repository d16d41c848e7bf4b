import {
  type AutocompleteItem,
  type AutocompleteSuggestions,
  CombinedAutocompleteProvider,
  type SlashCommand,
} from "@earendil-works/pi-tui";
import type { Skill } from "@windlass/sdk";
import { safeText } from "../../text/safe-text.ts";
import type { FileIndex } from "./file-index.ts";

const LISTED_FILES = 30;
const SKILL_SEARCH = /(?<=^|\s)\$([\w-]*)$/;
const FILE_SEARCH = /(?<=^|[\s([])@"?([^\s"]*)$/;

/** Cuts the middle out of a path that is wider than the list, since its end says the most. */
function fitPath(path: string): string {
  const room = Math.max(20, (process.stdout.columns ?? 80) - 10);
  const start = Math.floor(room / 4);
  return path.length <= room ? path : `${path.slice(0, start)}…${path.slice(start + 1 - room)}`.toWellFormed();
}

/** Gives the skills that `$` completes. */
export type SkillSource = () => Promise<readonly Skill[]>;

/** Completes commands and skills by their start, paths, and `@` searches. No name that holds a control character is offered. */
export class Completions extends CombinedAutocompleteProvider {
  readonly triggerCharacters = ["$"];
  readonly #cwd: string;
  readonly #skills: SkillSource | undefined;
  #index: Promise<FileIndex> | undefined;

  constructor(commands: readonly SlashCommand[], cwd: string, skills?: SkillSource) {
    super([...commands], cwd);
    this.#cwd = cwd;
    this.#skills = skills;
  }

  override async getSuggestions(
    ...args: Parameters<CombinedAutocompleteProvider["getSuggestions"]>
  ): Promise<AutocompleteSuggestions | null> {
    const [lines, line, column, { force }] = args;
    const typed = lines[line]?.slice(0, column) ?? "";
    const search = FILE_SEARCH.exec(typed);
    const skill = lines[0]?.startsWith("!") ? null : SKILL_SEARCH.exec(typed);
    let found: AutocompleteSuggestions | null;
    if (search) found = { prefix: search[0], items: await this.#searchFiles(search[1] ?? "") };
    else if (skill) found = { prefix: skill[0], items: await this.#searchSkills(skill[1] ?? "") };
    else found = await super.getSuggestions(...args);
    const start = !force && /^\/\w*$/.test(typed) ? typed.slice(1) : "";
    const items = found?.items.filter(
      ({ value }) => value.startsWith(start) && safeText(value) === value && !/[\t\n]/.test(value),
    );
    return found && items?.length ? { ...found, items } : null;
  }

  async #searchSkills(start: string): Promise<AutocompleteItem[]> {
    // As with files, a search that fails offers nothing.
    const skills = (await this.#skills?.().catch(() => [])) ?? [];
    return skills
      .filter(({ name, use }) => use !== "disabled" && name.startsWith(start) && name !== start)
      .map(({ name, description }) => ({ value: `$${name}`, label: `$${name}`, description: safeText(description) }));
  }

  async #searchFiles(query: string): Promise<AutocompleteItem[]> {
    this.#index ??= import("./file-index.ts").then((module) => new module.FileIndex(this.#cwd));
    // The editor does not handle a rejection. A search that fails offers nothing, and the next one tries again.
    const paths = await this.#index.then((index) => index.search(query, LISTED_FILES)).catch(() => []);
    return paths.map((path) => ({
      value: path.includes(" ") ? `@"${path}"` : `@${path}`,
      label: fitPath(path),
      trigger: "@",
    }));
  }
}
