import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { safeLine } from "../../text/safe-text.ts";

const IMAGE = /\.(png|jpe?g|gif|webp)$/i;
/** A path as terminals write it for a dropped file: in quotes, or with a backslash before each special character. */
const SHELL_WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\])+/g;
const MAX_LENGTH = 8000;

function unquote(word: string): string {
  return word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, (_, single, double, escaped) => single ?? double ?? escaped);
}

/** The images that the user has pasted or dropped. Each stands in the text as a marker. */
export class DroppedImages {
  /** Where a relative path starts. */
  cwd: string = process.cwd();
  readonly #paths = new Map<string, string>();

  /** The markers that replace a paste, if it is nothing but the paths of images. */
  mark(pasted: string): string | undefined {
    const text = pasted.trim();
    if (text.length > MAX_LENGTH) return undefined;
    const whole = this.#image(text);
    const paths = whole ? [whole] : (text.match(SHELL_WORD) ?? []).map((word) => this.#image(unquote(word)));
    if (paths.length === 0 || !paths.every((path) => path !== undefined)) return undefined;
    const markers = paths.map((path) => {
      const marker = `[image ${this.#paths.size + 1}: ${safeLine(basename(path))}]`;
      this.#paths.set(marker, path);
      return `${marker} `;
    });
    return markers.join("");
  }

  /** The files whose markers are in a text. */
  pathsIn(text: string): string[] {
    return [...this.#paths].flatMap(([marker, path]) => (text.includes(marker) ? path : []));
  }

  #image(name: string): string | undefined {
    if (!IMAGE.test(name)) return undefined;
    try {
      const local = name.startsWith("file://") ? fileURLToPath(name) : name.replace(/^~(?=\/)/, () => homedir());
      const path = resolve(this.cwd, local);
      return existsSync(path) ? path : undefined;
    } catch {
      // A URL that names no local file is pasted as text.
      return undefined;
    }
  }
}
