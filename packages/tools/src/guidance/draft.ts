import { findReplacements, splitBytes } from "../diff/pair-lines.ts";

const CODE_BLOCK = /^(`{3,})[^`\n]*\n(.*?)^\1`*[ \t]*$/gms;
const OWN_TESTS = /^(?:import (?:unittest|pytest)|class Test|def test_|assert |(?:describe|it|test)\()/m;

const filled = (lines: readonly string[]): string[] => lines.filter((line) => line.trim() !== "");
const linesOf = (text: string): string[] => splitBytes(text.replace(/\n?$/, "\n"));

/** The part of a reply that is most like the file: one of its code blocks, or all of it if it is bare code. */
export function findDraft(reply: string, file: string): string | undefined {
  const known = new Set(filled(linesOf(file)).map((line) => line.trim()));
  const likeness = (text: string): number => linesOf(text).filter((line) => known.has(line.trim())).length;
  const blocks = Array.from(reply.matchAll(CODE_BLOCK), ([, , code = ""]) => code).filter((code) => code.trim());
  if (blocks.length > 0) return blocks.sort((a, b) => likeness(b) - likeness(a))[0];
  const lines = filled(linesOf(reply));
  return likeness(reply) * 2 >= Math.max(1, lines.length) && !reply.includes("```") ? reply : undefined;
}

/** A draft without the tests that a small model appends to a file that had none. */
export function withoutOwnTests(draft: string, file: string): string {
  const at = OWN_TESTS.test(file) ? -1 : draft.search(OWN_TESTS);
  return at > 0 ? draft.slice(0, at) : draft;
}

/**
 * The file with a draft's changes. A small model leaves out what it does not change, such as comments and other
 * functions, so a passage of several lines that is only missing stays. So do the file's own blank lines and line ends.
 */
export function mergeDraft(file: string, draft: string): string {
  const [old, next] = [linesOf(file), linesOf(draft)];
  const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trimEnd());
  const merged: string[] = [];
  let kept = 0;
  for (const { oldStart, oldEnd, newStart, newEnd } of findReplacements(trimmed(old), trimmed(next))) {
    const added = next.slice(newStart, newEnd);
    if (filled(added).length === 0 && filled(old.slice(oldStart, oldEnd)).length !== 1) continue;
    merged.push(...old.slice(kept, oldStart), ...added);
    kept = oldEnd;
  }
  const text = [...merged, ...old.slice(kept)].join("");
  return file.endsWith("\n") ? text : text.replace(/\n$/, "");
}
