import { isObject, type JsonObject } from "@windlass/protocol/internal";
import { parseDocument } from "yaml";

const FRONT_MATTER = /^\s*---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
/** A description that starts on its key's line, with no quote or block mark. */
const PLAIN_DESCRIPTION = /^description:[ \t]+(?=[^\s"'|>])/m;
const MAX_NAME = 64;
const MAX_DESCRIPTION = 1024;

/** What a SKILL.md says of itself. */
export interface FrontMatter {
  readonly name: string;
  readonly description: string;
  readonly mentionOnly: boolean;
}

/** Reads a YAML mapping in which every scalar is text. Its error does not quote the file. */
export function parseMapping(text: string): JsonObject {
  const document = parseDocument(text, { schema: "failsafe", logLevel: "error" });
  const [error] = document.errors;
  if (error) throw new Error(`its YAML is not valid (${error.message.replace(/:?\n[\s\S]*/, "")})`);
  const value: unknown = document.toJS();
  return isObject(value) ? value : {};
}

/** People write prose such as `Use when: asked for #1`, which plain YAML refuses or cuts. A block takes it whole. */
function parseKeys(yaml: string): JsonObject {
  try {
    return parseMapping(yaml.replace(PLAIN_DESCRIPTION, "description: >-\n "));
  } catch {
    // The text as it was written either parses, or gives the error with the right line.
    return parseMapping(yaml);
  }
}

/** Reads the head of a SKILL.md. It throws a phrase that says what is wrong. */
export function readFrontMatter(text: string, folderName: string): FrontMatter {
  if (text.includes("\0")) throw new Error("it is not UTF-8 text");
  // Text that is copied from a web page has no-break spaces, which YAML does not take for spaces.
  const yaml = FRONT_MATTER.exec(text.replaceAll("\u00a0", " "))?.[1];
  if (yaml === undefined) throw new Error("it does not start with front matter between two --- lines");
  // The blank line stands for the opening ---, so that an error names the file's own line.
  const keys = parseKeys(`\n${yaml}`);
  const oneLine = (value: unknown): string => (typeof value === "string" ? value.replace(/\s+/g, " ").trim() : "");
  const name = (oneLine(keys.name) || folderName).replace(/\s+/g, "-");
  const description = oneLine(keys.description).slice(0, MAX_DESCRIPTION).toWellFormed();
  if (!description) throw new Error("its front matter has no description");
  if (name.length > MAX_NAME) throw new Error(`its name is longer than ${MAX_NAME} characters`);
  return { name, description, mentionOnly: /^(true|yes)$/i.test(oneLine(keys["disable-model-invocation"])) };
}
