import {
  type RolloutHeader,
  type RolloutRecord,
  type RolloutStore,
  type RolloutWriter,
  textOf,
} from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import { isUserMessage } from "../history/messages.ts";

/** The format that this release writes. */
export const ROLLOUT_VERSION = 1;

const TITLE_LENGTH = 120;

function titleOf(records: readonly RolloutRecord[]): string {
  const prompt = records.flatMap((record) => ("items" in record ? record.items : [])).find(isUserMessage);
  const start = textOf(prompt?.content ?? [], " ").slice(0, TITLE_LENGTH * 4);
  return start.replace(/\s+/g, " ").trim().slice(0, TITLE_LENGTH).toWellFormed();
}

/**
 * A session's line to its store. The rollout is created by the first write, so an unused session leaves nothing.
 * Records that could not be written wait for the next write, so a full disk leaves no gap once there is room again.
 */
export class Journal {
  readonly #store: RolloutStore;
  readonly #identity: Pick<RolloutHeader, "id" | "cwd" | "forkedFrom">;
  #writer: RolloutWriter | undefined;
  #unwritten: RolloutRecord[] = [];

  constructor(store: RolloutStore, identity: Pick<RolloutHeader, "id" | "cwd" | "forkedFrom">, writer?: RolloutWriter) {
    this.#store = store;
    // A database may refuse `undefined`, or give it back as null.
    const { cwd, ...rest } = identity;
    this.#identity = cwd === undefined ? rest : identity;
    this.#writer = writer;
  }

  async write(records: readonly RolloutRecord[]): Promise<void> {
    this.#unwritten.push(...records);
    if (this.#unwritten.length === 0) return;
    try {
      this.#writer ??= await this.#store.create({
        type: "session",
        version: ROLLOUT_VERSION,
        ...this.#identity,
        createdAt: new Date().toISOString(),
        title: titleOf(this.#unwritten),
      });
      await this.#writer.append(this.#unwritten, 0);
      this.#unwritten = [];
    } catch (error) {
      throw toWindlassError(error, "storage");
    }
  }

  async close(): Promise<void> {
    // The turn that could not write these records has reported that already.
    await this.write([]).catch(() => undefined);
    await this.#writer?.close();
  }
}
