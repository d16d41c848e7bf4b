import { dirname } from "node:path";
import { type ToolContext, type ToolOutput, toolOutput } from "@windlass/protocol";
import { createQueue } from "@windlass/protocol/internal";
import { failure } from "../function-tool.ts";
import { parsePatch } from "../patch/parse.ts";
import type { Edit, Rewrite } from "../patch/plan.ts";
import type { FileVersion } from "../patch/step.ts";
import { openTextFile, textOfFile } from "../patch/text-file.ts";
import { type EditOutcome, TurnEdits } from "../patch/turn-edits.ts";
import { type Place, SCRIPT_LIMIT_MIB } from "../workspace/place.ts";
import { KnownFiles } from "./known-files.ts";
import { readPage } from "./read-page.ts";
import { readOne, wholeFile } from "./read-result.ts";
import { replaceText, rewriteText } from "./replace.ts";
import type { EditArguments, ReadArguments, WriteArguments } from "./specs.ts";

const MARKS = { add: "A", update: "M", delete: "D" } as const;
const PATCH_FAILURES = {
  check: "apply_patch verification failed",
  permission: "patch rejected",
  write: "apply_patch failed",
};
const MAX_LISTED = 1000;

/** Carries out the calls of the tools that read and change files, for one session. */
export class Editor {
  readonly #place: Place;
  readonly #known = new KnownFiles();
  /** Patches that arrive as commands can run side by side, and each must see the result of the one before. */
  readonly #inOrder = createQueue();
  /** The editor whose queue and diff the edits go into. */
  readonly #owner: Editor;
  #turn: TurnEdits | undefined;

  /** A subagent's editor has its parent's as `parent`. */
  constructor(place: Place, parent?: Editor) {
    this.#place = place;
    this.#owner = parent ? parent.#owner : this;
  }

  /** What edits have changed since the last call. */
  takeDiff(): string | undefined {
    const ended = this.#turn;
    this.#turn = undefined;
    return ended?.diff();
  }

  /** `apply_patch`. Paths in the patch start at `cwd`. */
  async patch(patch: string, cwd: string, context: ToolContext): Promise<ToolOutput> {
    const started = Date.now();
    const outcome = await this.#apply(() => parsePatch(patch), cwd, context);
    if ("failed" in outcome) return failure(`${PATCH_FAILURES[outcome.failed]}: ${outcome.message}`);
    const lines = Object.entries(MARKS).flatMap(([kind, mark]) =>
      outcome.steps.filter((step) => step.change.kind === kind).map((step) => `${mark} ${step.name}\n`),
    );
    const header = `Exit code: 0\nWall time: ${Number(((Date.now() - started) / 1000).toFixed(1))} seconds\nOutput:\n`;
    return toolOutput({ content: `${header}Success. Updated the following files:\n${lines.join("")}`, value: {} });
  }

  /** `read_file`. */
  async read(args: ReadArguments, context: ToolContext): Promise<ToolOutput> {
    const result = await readOne(this.#place, args.path, SCRIPT_LIMIT_MIB, context);
    if (result.kind === "folder") {
      const { entries } = result;
      const shown = context.parentCallId ? entries : entries.slice(0, MAX_LISTED);
      const more = entries.length > shown.length ? `\nand ${entries.length - shown.length} more` : "";
      return toolOutput({ content: `${args.path} is a folder. It holds:\n${shown.join("\n") || "nothing"}${more}` });
    }
    const bytes = wholeFile(args.path, result, SCRIPT_LIMIT_MIB);
    await this.#place.enter([dirname(result.path)], context);
    const page = readPage(textOfFile(openTextFile(args.path, bytes, false)), args, context);
    if (page.lines) this.#known.noteRead({ path: result.path, bytes }, page.lines, context);
    return toolOutput({ content: page.text, isError: page.isError });
  }

  /** `edit_file`. */
  edit(args: EditArguments, context: ToolContext): Promise<ToolOutput> {
    const bytes = (before: FileVersion | undefined): Buffer => replaceText(before?.bytes ?? Buffer.alloc(0), args);
    // Empty old_string is how many models ask for a new file. It replaces nothing in one that has text.
    return this.#rewrite({ kind: "rewrite", path: args.path, creates: args.old_string === "", bytes }, context);
  }

  /** `write_file`. */
  write({ path, content }: WriteArguments, context: ToolContext): Promise<ToolOutput> {
    const bytes = (before: FileVersion | undefined): Buffer => {
      if (!before?.bytes.length) return Buffer.from(content);
      const file = openTextFile(path, before.bytes, false);
      this.#known.checkRead(path, before, textOfFile(file), context);
      return rewriteText(file, content);
    };
    return this.#rewrite({ kind: "rewrite", path, creates: true, bytes }, context);
  }

  async #rewrite(edit: Rewrite, context: ToolContext): Promise<ToolOutput> {
    if (/^$|^~\/|\/$|\0/.test(edit.path)) return failure("Give the path of a file, relative or absolute, without ~.");
    const outcome = await this.#apply(() => [edit], this.#place.facts.cwd, context);
    if ("failed" in outcome) return failure(outcome.message);
    const { before, after } = outcome.steps[0] ?? {};
    if (before && after?.bytes.equals(before.bytes))
      return toolOutput({ content: `${edit.path} had this text already.` });
    return toolOutput({ content: `${before ? "Updated" : "Created"} ${edit.path}.` });
  }

  #apply(readEdits: () => readonly Edit[], cwd: string, context: ToolContext): Promise<EditOutcome> {
    const owner = this.#owner;
    return owner.#inOrder(async () => {
      owner.#turn ??= new TurnEdits(owner.#place);
      const outcome = await owner.#turn.apply(this.#place, readEdits, cwd, context);
      if ("steps" in outcome) for (const step of outcome.steps) this.#known.noteEdit(step, context);
      return outcome;
    });
  }
}
