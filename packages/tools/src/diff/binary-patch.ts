import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import type { Replacement } from "./pair-lines.ts";

const BASE85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
const BYTES_PER_LINE = 52;
const MAX_INSERT = 0x7f;
const MAX_COPY = 0xffffff;

function blobId(bytes: Buffer | undefined): string {
  return bytes ? createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex") : "0".repeat(40);
}

function varint(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >>> 7)];
}

function dataLines(data: Buffer): string {
  let text = "";
  for (let start = 0; start < data.length; start += BYTES_PER_LINE) {
    const length = Math.min(BYTES_PER_LINE, data.length - start);
    const padded = Buffer.alloc(Math.ceil(length / 4) * 4);
    data.copy(padded, 0, start, start + length);
    // A line opens with its length: A to Z, then a to z.
    text += BASE85[9 + length];
    for (let at = 0; at < padded.length; at += 4) {
      for (let power = 4; power >= 0; power--) text += BASE85[Math.floor(padded.readUInt32BE(at) / 85 ** power) % 85];
    }
    text += "\n";
  }
  return text;
}

/** Git's delta instructions. Kept bytes are only pointed at, so no old content escapes the secret mask in encoded form. */
export function createDelta(old: readonly string[], next: readonly string[], changes: readonly Replacement[]): Buffer {
  const size = (lines: readonly string[]): number => lines.reduce((sum, line) => sum + line.length, 0);
  const parts = [Buffer.from([...varint(size(old)), ...varint(size(next))])];
  let line = 0;
  let offset = 0;

  function copyUntil(end: number): void {
    for (const limit = offset + size(old.slice(line, end)); offset < limit; ) {
      const length = Math.min(MAX_COPY, limit - offset);
      const copy = Buffer.alloc(8, 0xff);
      copy.writeUIntLE(length, copy.writeUInt32LE(offset, 1), 3);
      parts.push(copy);
      offset += length;
    }
  }

  for (const { oldStart, oldEnd, newStart, newEnd } of changes) {
    copyUntil(oldStart);
    offset += size(old.slice(oldStart, oldEnd));
    line = oldEnd;
    const added = next.slice(newStart, newEnd).join("");
    for (let at = 0; at < added.length; at += MAX_INSERT) {
      const piece = added.slice(at, at + MAX_INSERT);
      parts.push(Buffer.from(String.fromCharCode(piece.length) + piece, "latin1"));
    }
  }
  copyUntil(old.length);
  return Buffer.concat(parts);
}

/** A change in Git's binary form, which can carry bytes that a string of text cannot. */
export function formatBinaryPatch(before: Buffer | undefined, after: Buffer | undefined, delta: Buffer): string {
  // Git refuses a delta that makes nothing.
  const [method, data] = after?.length ? ["delta", delta] : ["literal", Buffer.alloc(0)];
  const index = `index ${blobId(before)}..${blobId(after)}`;
  return `${index}\nGIT binary patch\n${method} ${data.length}\n${dataLines(deflateSync(data))}\n`;
}
