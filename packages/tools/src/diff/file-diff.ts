import { isUtf8 } from "node:buffer";
import { relative } from "node:path";
import type { SecretMask } from "@windlass/protocol";
import { type FileVersion, isLink } from "../patch/step.ts";
import { createDelta, formatBinaryPatch } from "./binary-patch.ts";
import { formatHunks } from "./hunks.ts";
import { findReplacements, type Origins, splitBytes } from "./pair-lines.ts";

/** How a diff is written. */
export interface DiffStyle {
  /** Paths are relative to this real folder. */
  readonly root: string;
  /** Hunks that are not UTF-8 take Git's binary form, which applies. Otherwise they are only made readable. */
  readonly exact: boolean;
  /** An exact diff holds none of these, since a mask in its place would be applied as if it were the text. */
  readonly secrets?: SecretMask;
}

/** Two versions of a file, of which at least one exists. */
export interface FilePair {
  readonly before?: FileVersion;
  readonly after?: FileVersion;
  readonly origins?: Origins;
}

function gitMode(version: FileVersion): string {
  if (isLink(version)) return "120000";
  return (version.mode ?? 0) & 0o100 ? "100755" : "100644";
}

function quoted(path: string): string {
  const escaped = path.replace(/["\\]|[^ -~\x80-\uffff]/g, (character) =>
    /["\\]/.test(character) ? `\\${character}` : `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`,
  );
  return escaped === path ? path : `"${escaped}"`;
}

/** Without the tab, a reader could take what follows a space for a date. */
function label(path: string): string {
  return quoted(path) + (path.includes(" ") ? "\t" : "");
}

function content({ before, after, origins }: FilePair, labels: string, { exact, secrets }: DiffStyle): string {
  if (before && after?.bytes.equals(before.bytes)) return "";
  const old = splitBytes(before?.bytes.toString("latin1") ?? "");
  const next = splitBytes(after?.bytes.toString("latin1") ?? "");
  const changes = findReplacements(old, next, origins);
  const binary = before?.bytes.includes(0) || after?.bytes.includes(0);
  if (binary && !exact) return "Binary files differ\n";
  const hunks = binary ? undefined : Buffer.from(formatHunks(old, next, changes), "latin1");
  const holdsSecret = (bytes: Buffer): boolean => !!secrets && secrets.text(bytes.toString()) !== bytes.toString();
  // A secret of several lines is not found whole in hunks, whose lines have prefixes.
  const exposes = (shown: Buffer): boolean =>
    !!secrets && (holdsSecret(shown) || holdsSecret(Buffer.from(shown.toString().replace(/^./gm, ""))));
  if (hunks && (!exact || (isUtf8(hunks) && !exposes(hunks)))) return hunks.length > 0 ? labels + hunks.toString() : "";
  const added = changes.map(({ newStart, newEnd }) => next.slice(newStart, newEnd).join("")).join("");
  // The binary form would carry an added secret past the mask. Git refuses to apply this line, so nothing is corrupted.
  if (holdsSecret(Buffer.from(added, "latin1"))) return "Files with a secret in a new line differ\n";
  return formatBinaryPatch(before?.bytes, after?.bytes, createDelta(old, next, changes));
}

/** One file's part of a diff in Git's format. It is empty when nothing differs. */
export function formatFileDiff(pair: FilePair, style: DiffStyle): string {
  const { before, after } = pair;
  if (before && after && (isLink(before) || isLink(after))) {
    return formatFileDiff({ before }, style) + formatFileDiff({ after }, style);
  }
  const from = relative(style.root, before?.path ?? after?.path ?? "");
  const to = after ? relative(style.root, after.path) : from;
  const [oldMode, newMode] = [before && gitMode(before), after && gitMode(after)];
  let text = "";
  if (oldMode !== newMode) {
    if (!before) text = `new file mode ${newMode}\n`;
    else text = after ? `old mode ${oldMode}\nnew mode ${newMode}\n` : `deleted file mode ${oldMode}\n`;
  }
  if (from !== to) text += `rename from ${quoted(from)}\nrename to ${quoted(to)}\n`;
  const labels = `--- ${before ? label(`a/${from}`) : "/dev/null"}\n+++ ${after ? label(`b/${to}`) : "/dev/null"}\n`;
  text += content(pair, labels, style);
  return text && `diff --git ${quoted(`a/${from}`)} ${quoted(`b/${to}`)}\n${text}`;
}
