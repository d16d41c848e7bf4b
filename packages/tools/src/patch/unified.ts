import { WindlassError } from "@windlass/protocol";

// `parsePatch` of the diff package refuses a hunk whose line counts are wrong, and those of models usually are.

const NONE = "/dev/null";
/** Git's header lines that say nothing that the file names and hunks do not. */
const IGNORED = /^(?:diff |index |similarity index |new file mode 100644|deleted file mode )/;

/** The error for text that is no patch. It shows the form. */
export function notAPatch(problem: string): WindlassError {
  const form = "*** Begin Patch\n*** Update File: PATH\n@@\n kept line\n-removed line\n+added line\n*** End Patch";
  return new WindlassError("invalid_argument", `${problem} A patch has this form:\n${form}`);
}

/** Whether the `---`, `+++` and `@@` lines that open a file's part of a unified diff start here. */
export function opensUnifiedFile(lines: readonly string[], at: number): boolean {
  return ["--- ", "+++ ", "@@"].every((start, offset) => lines[at + offset]?.startsWith(start));
}

function fileNames(from: string, to: string): [string, string] {
  const [old = "", next = ""] = [from, to].map((line) => line.slice(4).replace(/\t.*/, "").trim());
  if (old.startsWith('"') || next.startsWith('"')) throw notAPatch("A quoted path in a unified diff cannot be used.");
  const prefixed = (old === NONE || old.startsWith("a/")) && (next === NONE || next.startsWith("b/"));
  const plain = (name: string): string => (prefixed && name !== NONE ? name.slice(2) : name);
  return [plain(old), plain(next)];
}

/** A file's hunks without the notes about a final newline, which a patch keeps as it is unless it adds an empty line. */
function withoutNewlineNotes(hunks: readonly string[]): string[] {
  const noted = hunks.flatMap((line, at) => (line.startsWith("\\") ? (hunks[at - 1]?.[0] ?? " ") : [])).join("");
  if (noted === "+") throw notAPatch("A unified diff that leaves out a file's final newline cannot be applied.");
  const lines = hunks.filter((line) => !line.startsWith("\\"));
  return noted === "-" && lines.some((line) => line.startsWith("+")) ? [...lines, "+"] : lines;
}

function fileOperation([from, to]: [string, string], renamed: boolean, hunks: readonly string[]): string[] {
  if (to === NONE) return [`*** Delete File: ${from}`];
  const lines = withoutNewlineNotes(hunks);
  if (from === NONE) return [`*** Add File: ${to}`, ...lines.filter((line) => !line.startsWith("@@"))];
  if (from !== to && !renamed)
    throw notAPatch(`The diff names both ${from} and ${to}, so the file to change is unclear.`);
  return [`*** Update File: ${from}`, ...(from === to ? [] : [`*** Move to: ${to}`]), ...lines];
}

/** Rewrites a unified diff as the operations of a patch. What a patch cannot say, such as a new mode, is refused. */
export function fromUnifiedDiff(lines: readonly string[]): string[] {
  const operations: string[][] = [];
  for (let at = 0; at < lines.length; ) {
    const renames: string[] = [];
    const start = at;
    for (; at < lines.length && !opensUnifiedFile(lines, at); at++) {
      const line = lines[at] ?? "";
      if (at > start && line.startsWith("diff ")) break;
      if (/^rename (from|to) /.test(line)) renames.push(line.replace(/^rename \w+ /, ""));
      else if (line.trim() !== "" && !IGNORED.test(line))
        throw notAPatch(`This line of the diff cannot be applied: ${line}\n`);
    }
    const [from, to] = renames;
    if (!opensUnifiedFile(lines, at)) {
      if (from === undefined || to === undefined)
        throw notAPatch(`This part of the diff has no hunks: ${lines[start]}\n`);
      operations.push(fileOperation([from, to], true, []));
      continue;
    }
    const header = at;
    for (at += 2; at < lines.length && !lines[at]?.startsWith("diff ") && !opensUnifiedFile(lines, at); ) at++;
    const names = fileNames(lines[header] ?? "", lines[header + 1] ?? "");
    operations.push(fileOperation(names, to !== undefined, lines.slice(header + 2, at)));
  }
  return operations.flat();
}
