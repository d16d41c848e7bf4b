import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import type { Layer, RawTable } from "./check-layer.ts";
import { CONFIG } from "./keys/config.ts";
import type { Shape } from "./shapes.ts";

/** The text of a file that the user wrote, with LF line ends, or undefined when there is no such file. */
export function readUserFile(file: string): string | undefined {
  try {
    return new TextDecoder().decode(readFileSync(file)).replaceAll("\r\n", "\n");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw new WindlassError("invalid_config", `${file} cannot be read: ${errorMessage(cause)}`, { cause });
  }
}

/** Parses a TOML file, or gives undefined when there is none. */
export async function readFileLayer(file: string): Promise<Layer | undefined> {
  const text = readUserFile(file);
  if (text === undefined) return undefined;
  const { parse, TomlError } = await import("smol-toml");
  try {
    return { source: file, base: dirname(file), table: parse(text) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The parser's error quotes the lines around the fault, which can hold a token: only its first line is kept.
    const problem = error.message.replace(/^Invalid TOML document: |\n[\s\S]*/g, "");
    throw new WindlassError("invalid_config", `${file}, line ${error.line}, column ${error.column}: ${problem}.`, {
      hint: 'The file must be TOML, saved as UTF-8. Text goes in straight quotes: key = "value".',
    });
  }
}

const KEY_PART = String.raw`\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^."'=\s]+))\s*`;

function shapeOf(parent: Shape | undefined, key: string): Shape | undefined {
  if (parent?.kind === "named") return parent.entry;
  return parent?.kind === "table" && Object.hasOwn(parent.keys, key) ? parent.keys[key] : undefined;
}

/** Slugs and paths hold dots, and the Codex SDK does not quote them: such a name runs up to the entry's own key. */
function joinNames(parts: readonly string[]): { path: string[]; shape: Shape | undefined } {
  const path: string[] = [];
  let shape: Shape | undefined = CONFIG;
  for (let at = 0; at < parts.length; ) {
    let end = at + 1;
    if (shape?.kind === "named") {
      const { entry } = shape;
      const own = parts.findIndex((part, index) => index > at && shapeOf(entry, part));
      if (entry.kind === "leaf") end = parts.length;
      else if (own !== -1) end = own;
    }
    const key = parts.slice(at, end).join(".");
    path.push(key);
    shape = shapeOf(shape, key);
    at = end;
  }
  return { path, shape };
}

async function overrideValue(text: string, shape: Shape | undefined): Promise<unknown> {
  // Only these start a TOML value; a bare word needs no parser.
  if (!/^(["'[{\d+-]|true|false)/.test(text)) return text;
  const { parse } = await import("smol-toml");
  let value: unknown;
  try {
    const { value: parsed, ...rest } = parse(`value = ${text}`);
    value = Object.keys(rest).length === 0 ? parsed : text;
  } catch {
    // What is not TOML, such as `7b-chat`, is plain text.
    return text;
  }
  // `model=4.1` and `query_params.api-version=2025-04-01` mean text, although TOML reads a number and a date.
  const fits = (candidate: unknown): boolean => shape?.kind === "leaf" && shape.read(candidate) !== undefined;
  return /^["'[{]/.test(text) || fits(value) || !fits(text) ? value : text;
}

/** Parses one `key=value` override. Messages name its key and never its value. */
export async function readOverrideLayer(override: string): Promise<Layer> {
  const key = new RegExp(`^${KEY_PART}(?:\\.${KEY_PART})*(?==)`).exec(override)?.[0];
  if (key === undefined) {
    const start = /^[\w.]{0,60}/.exec(override)?.[0];
    throw new WindlassError("invalid_config", `-c ${start}${start === override ? "" : "…"}: this is not key=value.`, {
      hint: "For example: -c model=gpt-5.5, or -c sandbox_workspace_write.network_access=true",
    });
  }
  const parts = [...key.matchAll(new RegExp(KEY_PART, "g"))].map(
    ([, escaped, literal, bare]) => (escaped?.replace(/\\(["\\])/g, "$1") ?? literal ?? bare) as string,
  );
  const { path, shape } = joinNames(parts);
  const value = await overrideValue(override.slice(key.length + 1).trim(), shape);
  const table = path.reduceRight((inner, name) => ({ [name]: inner }), value) as RawTable;
  return { source: `-c ${key.trim()}`, base: ".", table };
}
