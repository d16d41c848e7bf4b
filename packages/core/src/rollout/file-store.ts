import {
  closeSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import {
  isWindlassError,
  type RolloutRecord,
  type RolloutStore,
  type RolloutWriter,
  WindlassError,
} from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { imageReviver, storeImages } from "./image-files.ts";
import { listFiles } from "./list-files.ts";
import { takeLock } from "./lock.ts";
import { type JsonLines, readLines } from "./read-lines.ts";

function storageError(action: string, file: string, cause: unknown): WindlassError {
  if (isWindlassError(cause)) return cause;
  return new WindlassError("storage", `Could not ${action} ${file}: ${errorMessage(cause)}`, {
    hint: "Check the disk's free space and the folder's permissions.",
    cause,
  });
}

/** Keeps each conversation as `<dir>/<id>.jsonl`, readable by its owner only. */
export function createFileRolloutStore(options: { readonly dir: string }): RolloutStore {
  const dir = resolve(options.dir);
  const images = join(dir, "images");

  function fileOf(id: string, mustExist: boolean): string {
    const file = join(dir, `${id}.jsonl`);
    if (/^[\w-]{1,128}$/.test(id) && (!mustExist || existsSync(file))) return file;
    throw new WindlassError("not_found", `There is no conversation ${JSON.stringify(id)} in ${dir}.`);
  }

  function read(file: string): JsonLines {
    const reviver = imageReviver(images);
    try {
      return readLines(readFileSync(file), (line) => JSON.parse(line, line.includes('"stored:') ? reviver : undefined));
    } catch (cause) {
      throw storageError("read", file, cause);
    }
  }

  /** Locks and opens a file, lets `prepare` bring it to the end of a line, and undoes it all if that fails. */
  function openWriter(id: string, file: string, flags: string, prepare: (fd: number) => void): RolloutWriter {
    let unlock: (() => void) | undefined;
    let fd: number | undefined;
    const close = (): void => {
      if (fd !== undefined) closeSync(fd);
      unlock?.();
      fd = unlock = undefined;
    };
    let size: number;
    try {
      unlock = takeLock(join(dir, "locks", id), id);
      fd = openSync(file, flags, 0o600);
      prepare(fd);
      size = fstatSync(fd).size;
    } catch (cause) {
      close();
      throw storageError("write", file, cause);
    }

    async function append(records: readonly RolloutRecord[]): Promise<void> {
      try {
        let text = "";
        for (const record of records) text += `${JSON.stringify(await storeImages(record, images))}\n`;
        if (fd === undefined) throw new Error("it is closed");
        const bytes = Buffer.from(text);
        try {
          writeFileSync(fd, bytes);
        } catch (error) {
          ftruncateSync(fd, size);
          throw error;
        }
        size += bytes.length;
      } catch (cause) {
        throw storageError("write", file, cause);
      }
    }
    return { append, close };
  }

  return {
    async create(header) {
      const file = fileOf(header.id, false);
      return openWriter(header.id, file, "ax", (fd) => {
        try {
          writeFileSync(fd, `${JSON.stringify(header)}\n`);
        } catch (error) {
          rmSync(file);
          throw error;
        }
      });
    },
    async open(id) {
      const file = fileOf(id, true);
      let records: unknown[] = [];
      const writer = openWriter(id, file, "a", (fd) => {
        const { values, end, unterminated } = read(file);
        records = values;
        // A file that is not a rollout at all must stay as it is.
        if (end > 0 && end < fstatSync(fd).size) ftruncateSync(fd, end);
        if (unterminated) writeFileSync(fd, "\n");
      });
      return { records, writer };
    },
    read: async (id) => read(fileOf(id, true)).values,
    list: async (filter = {}) => listFiles(dir, filter),
  };
}
