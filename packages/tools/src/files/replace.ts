import { WindlassError } from "@windlass/protocol";
import { findReplacements, splitBytes } from "../diff/pair-lines.ts";
import { describeNearest } from "../patch/nearest.ts";
import { openTextFile, type TextFile, textOfFile } from "../patch/text-file.ts";
import type { EditArguments } from "./specs.ts";

const MAX_PLACES_NAMED = 10;

const refuse = (message: string): WindlassError => new WindlassError("invalid_argument", message);
const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** A file's bytes with new text. Lines that stay keep their bytes, and new ones follow the file's ends and encoding. */
export function rewriteText(file: TextFile, text: string): Buffer {
  const next = splitBytes(withLineFeeds(file.bom ? text.replace(/^\ufeff/, "") : text));
  const output = [file.bom];
  let kept = 0;
  for (const { oldStart, oldEnd, newStart, newEnd } of findReplacements(splitBytes(textOfFile(file)), next)) {
    const end = file.endOf(oldEnd > oldStart ? oldStart : Math.max(0, oldStart - 1));
    const added = next.slice(newStart, newEnd).join("");
    output.push(file.raw.slice(kept, oldStart).join(""), file.encode(added).replaceAll("\n", end));
    kept = oldEnd;
  }
  return Buffer.from(output.join("") + file.raw.slice(kept).join(""), "latin1");
}

/** Where `sought` starts in `text`. Places may overlap. */
function placesOf(text: string, sought: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(sought); at !== -1; at = text.indexOf(sought, at + 1)) places.push(at);
  return places;
}

/**
 * The file's own spelling of whole lines that differ from `sought` only in the spaces at their ends and the blank
 * lines between them, which models copy badly. Nothing, unless exactly one run of lines fits.
 */
function ownSpelling(lines: readonly string[], sought: string): string | undefined {
  const run = sought.split("\n").filter((line) => line.trim() !== "");
  const filled = lines.flatMap((line, at) => (line.trim() === "" ? [] : at));
  const trimmed = (some: readonly string[]): string => `\n${some.map((line) => line.trimEnd()).join("\n")}\n`;
  const all = trimmed(filled.map((at) => lines[at] ?? ""));
  const [place, another] = placesOf(all, trimmed(run));
  if (place === undefined || another !== undefined || run.length === 0) return undefined;
  const skipped = all.slice(0, place).split("\n").length - 1;
  const [first = 0, last = 0] = [filled[skipped], filled[skipped + run.length - 1]];
  // Blank lines at the edges of `sought` are replaced too, so the file must have them.
  const [before = 0, after = 0] = [/^\s*\n/.exec(sought)?.[0], sought.slice(sought.trimEnd().length)].map(
    (edge = "") => edge.split("\n").length - 1,
  );
  const own = lines.slice(Math.max(0, first - before), last + Math.max(1, after));
  if (own.length !== last - first + before + Math.max(1, after)) return undefined;
  if (own.filter((line) => line.trim() !== "").length !== run.length) return undefined;
  return own.join("\n") + (after > 0 ? "\n" : "");
}

/** What `edit_file` makes of a file's bytes. */
export function replaceText(bytes: Buffer, args: EditArguments): Buffer {
  const { path, replace_all } = args;
  const [given, replacement] = [withLineFeeds(args.old_string), withLineFeeds(args.new_string)];
  if (given === "") {
    if (bytes.length === 0) return Buffer.from(args.new_string);
    throw refuse(`old_string is empty, but ${path} is not. Quote the text to replace, or a line to add text next to.`);
  }
  if (given === replacement)
    throw refuse(
      "old_string and new_string are the same, so nothing would change. Put the corrected text in new_string.",
    );
  const file = openTextFile(path, bytes, given.includes("\ufffd"));
  const whole = textOfFile(file);
  // Models quote a last line with a newline even where the file has none, and the file does not gain one.
  const unended = !whole.endsWith("\n") && !whole.includes(given) && given.endsWith("\n");
  const text = unended ? `${whole}\n` : whole;
  const sought = text.includes(given) ? given : ownSpelling(file.lines, given);
  if (sought === undefined) {
    const nearest = describeNearest(file.lines, given.replace(/\n$/, "").split("\n"), 0);
    throw refuse(`${path} does not have old_string. It must match exactly, indentation included.\n${nearest}`);
  }
  const places = replace_all ? [] : placesOf(text, sought);
  if (places.length > 1) {
    const lines = new Set(places.slice(0, MAX_PLACES_NAMED).map((at) => text.slice(0, at).split("\n").length));
    throw refuse(
      `${path} has old_string ${places.length} times, at lines ${[...lines].join(", ")}${places.length > MAX_PLACES_NAMED ? " and later" : ""}. Quote more of the text around the one to change, or set replace_all.`,
    );
  }
  // Lines that the model only repeats keep the spaces at their ends.
  const own = new Map(sought === given ? [] : sought.split("\n").map((line) => [line.trimEnd(), line]));
  const respelt = replacement.split("\n").map((line) => (line && own.get(line)) || line);
  const edited = text.replaceAll(sought, () => respelt.join("\n"));
  return rewriteText(file, unended ? edited.replace(/\n$/, "") : edited);
}
