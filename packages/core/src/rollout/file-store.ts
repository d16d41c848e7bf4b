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
import { positionAfter } from "./position.ts";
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

  /** Parses a file, leaving out the lines before position `from` where it can find that. */
  function read(file: string, from = 0): JsonLines {
    const reviver = imageReviver(images);
    const parse = (line: string): unknown => JSON.parse(line, line.includes('"stored:') ? reviver : undefined);
    try {
      const bytes = readFileSync(file);
      const start = from > 0 ? bytes.lastIndexOf(`\n{"seq":${from - 1},`) + 1 : 0;
      const lines = readLines(bytes.subarray(start), parse);
      return { ...lines, end: start + lines.end };
    } catch (cause) {
      throw storageError("read", file, cause);
    }
  }

  /**
   * Locks and opens a file, and undoes both if that fails. `prepare` brings the file to the end of a line, and gives
   * the position of the next record.
   */
  function openWriter(id: string, file: string, flags: string, prepare: (fd: number) => number): RolloutWriter {
    let unlock: (() => void) | undefined;
    let fd: number | undefined;
    const close = (): void => {
      if (fd !== undefined) closeSync(fd);
      unlock?.();
      fd = unlock = undefined;
    };
    let size: number;
    let next: number;
    try {
      unlock = takeLock(join(dir, "locks", id), id);
      fd = openSync(file, flags, 0o600);
      next = prepare(fd);
      size = fstatSync(fd).size;
    } catch (cause) {
      close();
      throw storageError("write", file, cause);
    }

    /** The position of the latest append, which a caller may repeat. */
    let latest: number | undefined;
    async function append(records: readonly RolloutRecord[], seq = next): Promise<void> {
      try {
        if (fd === undefined) throw new Error("it is closed");
        if (seq === latest && seq + records.length === next) return;
        if (seq !== next || fstatSync(fd).size !== size) {
          throw new WindlassError("rollout_locked", `Conversation ${id} has been changed by another process.`, {
            hint: "Resume it again to go on from its latest state.",
          });
        }
        let text = "";
        for (const record of records) text += `${JSON.stringify(storeImages(record, images))}\n`;
        const bytes = Buffer.from(text);
        try {
          writeFileSync(fd, bytes);
        } catch (error) {
          ftruncateSync(fd, size);
          throw error;
        }
        size += bytes.length;
        latest = seq;
        next += records.length;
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
        return 1;
      });
    },
    async open(id, { from } = {}) {
      const file = fileOf(id, true);
      let records: unknown[] = [];
      const writer = openWriter(id, file, "a", (fd) => {
        const { values, end, unterminated } = read(file, from);
        records = values;
        // A file that is not a rollout at all must stay as it is.
        if (end > 0 && end < fstatSync(fd).size) ftruncateSync(fd, end);
        if (unterminated) writeFileSync(fd, "\n");
        return values.reduce(positionAfter, 0);
      });
      return { records, writer };
    },
    read: async (id, { from } = {}) => read(fileOf(id, true), from).values,
    async list(filter = {}) {
      try {
        return listFiles(dir, filter);
      } catch (cause) {
        throw storageError("list", dir, cause);
      }
    },
  };
}
