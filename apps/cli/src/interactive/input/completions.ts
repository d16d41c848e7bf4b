import {
  type AutocompleteItem,
  type AutocompleteSuggestions,
  CombinedAutocompleteProvider,
  type SlashCommand,
} from "@earendil-works/pi-tui";
import { safeText } from "../../text/safe-text.ts";
import type { FileIndex } from "./file-index.ts";

const LISTED_FILES = 30;
const FILE_SEARCH = /(?<=^|[\s([])@"?([^\s"]*)$/;

/** Cuts the middle out of a path that is wider than the list, since its end says the most. */
function fitPath(path: string): string {
  const room = Math.max(20, (process.stdout.columns ?? 80) - 10);
  const start = Math.floor(room / 4);
  return path.length <= room ? path : `${path.slice(0, start)}…${path.slice(start + 1 - room)}`.toWellFormed();
}

/** Completes commands by their start, paths, and `@` searches. No name that holds a control character is offered. */
export class Completions extends CombinedAutocompleteProvider {
  readonly #cwd: string;
  #index: Promise<FileIndex> | undefined;

  constructor(commands: readonly SlashCommand[], cwd: string) {
    super([...commands], cwd);
    this.#cwd = cwd;
  }

  override async getSuggestions(
    ...args: Parameters<CombinedAutocompleteProvider["getSuggestions"]>
  ): Promise<AutocompleteSuggestions | null> {
    const [lines, line, column, { force }] = args;
    const typed = lines[line]?.slice(0, column) ?? "";
    const search = FILE_SEARCH.exec(typed);
    const found = search
      ? { prefix: search[0], items: await this.#searchFiles(search[1] ?? "") }
      : await super.getSuggestions(...args);
    const start = !force && /^\/\w*$/.test(typed) ? typed.slice(1) : "";
    const items = found?.items.filter(
      ({ value }) => value.startsWith(start) && safeText(value) === value && !/[\t\n]/.test(value),
    );
    return found && items?.length ? { ...found, items } : null;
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
