import { isUtf8 } from "node:buffer";
import { WindlassError } from "@windlass/protocol";
import { splitBytes } from "../diff/pair-lines.ts";

/** A file opened for editing. Raw text has one character for each byte, so that no byte is lost in decoding. */
export interface TextFile {
  /** The raw byte order mark, or nothing. */
  readonly bom: string;
  /** Raw lines, with their ends. */
  readonly raw: readonly string[];
  /** The same lines as a patch spells them. */
  readonly lines: readonly string[];
  /** The end of a line, or of the nearest one before it that has an end. */
  endOf(line: number): string;
  /** The raw form of text that is being added. */
  encode(text: string): string;
}

const BOM = "\xef\xbb\xbf";

function refuse(name: string, reason: string): WindlassError {
  return new WindlassError("invalid_argument", `${name} ${reason}.`, { hint: "Use a command instead." });
}

/**
 * Opens bytes for editing. A command shows each byte that is not UTF-8 as U+FFFD, so a patch can spell such a byte in
 * two ways: `quotesLossyText` says that it uses that one, and not the Latin-1 letter.
 */
export function openTextFile(name: string, bytes: Buffer, quotesLossyText: boolean): TextFile {
  const all = bytes.toString("latin1");
  if (/^(?:\xff\xfe|\xfe\xff)/.test(all)) throw refuse(name, "is UTF-16, which cannot be edited as text");
  if (bytes.includes(0)) throw refuse(name, "is binary or UTF-16 (it has NUL bytes), which cannot be edited as text");
  const bom = all.startsWith(BOM) ? BOM : "";
  const body = all.slice(bom.length);
  const separator = body.includes("\n") || !body.includes("\r") ? "\n" : "\r";
  const raw = splitBytes(body, separator);

  const utf8 = isUtf8(bytes);
  const decoded = new TextDecoder().decode(bytes);
  const latin1 = !utf8 && !bom && !/[\x80-\ufffc]/.test(decoded);
  const text = latin1 && !quotesLossyText ? body : decoded;
  const lines = text.replaceAll("\r\n", "\n").split(separator, raw.length);

  return {
    bom,
    raw,
    lines,
    endOf(line) {
      const ended = raw[line]?.endsWith(separator) ? raw[line] : raw[line - 1];
      return ended?.endsWith("\r\n") ? "\r\n" : separator;
    },
    encode(added) {
      if (utf8) return Buffer.from(added).toString("latin1");
      const unwritable = (latin1 ? /[\x80-\x9f\u{100}-\u{10ffff}]/u : /\P{ASCII}/u).exec(added);
      if (unwritable) throw refuse(name, `is not UTF-8, and "${unwritable[0]}" cannot be written in its encoding`);
      return added;
    },
  };
}

/** A file's text with line feeds for line ends, and without a byte order mark. */
export function textOfFile({ raw, lines, endOf }: TextFile): string {
  return lines.join("\n") + (raw.at(-1)?.endsWith(endOf(raw.length - 1)) ? "\n" : "");
}
