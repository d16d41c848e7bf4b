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
export const ROLLOUT_VERSION = 2;

type Identity = Omit<RolloutHeader, "type" | "version" | "createdAt" | "title">;

const TITLE_LENGTH = 120;

function titleOf(records: readonly RolloutRecord[]): string {
  const prompt = records.flatMap((record) => ("items" in record ? record.items : [])).find(isUserMessage);
  const start = textOf(prompt?.content ?? [], " ").slice(0, TITLE_LENGTH * 4);
  return start.replace(/\s+/g, " ").trim().slice(0, TITLE_LENGTH).toWellFormed();
}

/**
 * Writes a session's records to its store. The first write creates the rollout, so an unused session leaves nothing.
 * Records that could not be written wait for the next write, so a full disk leaves no gap once there is room again.
 */
export class Journal {
  readonly #store: RolloutStore;
  readonly #identity: Identity;
  #writer: RolloutWriter | undefined;
  /** The position of the next record. */
  #next: number;
  #unwritten: RolloutRecord[] = [];
  /** What the store was given but has not confirmed. It is sent again unchanged, since it may have been stored. */
  #unconfirmed: RolloutRecord[] | undefined;
  #flushing: Promise<void> | undefined;
  #triedCreating = false;
  /** Whether the writer has been given up, so that others may have added records. */
  released = false;

  constructor(
    store: RolloutStore,
    identity: Identity,
    opened?: { readonly writer: RolloutWriter; readonly next: number },
  ) {
    this.#store = store;
    // A database may refuse `undefined`, or give it back as null.
    const { cwd, ...rest } = identity;
    this.#identity = cwd === undefined ? rest : identity;
    this.#writer = opened?.writer;
    this.#next = opened?.next ?? 1;
  }

  /** Settles once these records and all earlier ones are stored. Writes of the same moment share one append. */
  write(records: readonly RolloutRecord[]): Promise<void> {
    for (const record of records) {
      // The file store finds a position by the start of its line, so `seq` comes first. A copied record has an old one.
      const seq = this.#next++;
      this.#unwritten.push(Object.assign({ seq }, record, { seq }));
    }
    this.#flushing ??= this.#flush();
    return this.#flushing;
  }

  async #flush(): Promise<void> {
    await undefined;
    try {
      while (this.#unconfirmed || this.#unwritten.length > 0) {
        if (this.released) throw new Error("The session has released its conversation.");
        this.#writer ??= await this.#create();
        this.#unconfirmed ??= this.#unwritten.splice(0);
        await this.#writer.append(this.#unconfirmed, this.#unconfirmed[0]?.seq as number);
        this.#unconfirmed = undefined;
      }
    } catch (error) {
      throw toWindlassError(error, "storage");
    } finally {
      this.#flushing = undefined;
    }
  }

  async #create(): Promise<RolloutWriter> {
    const isRetry = this.#triedCreating;
    this.#triedCreating = true;
    try {
      return await this.#store.create({
        type: "session",
        version: ROLLOUT_VERSION,
        ...this.#identity,
        createdAt: new Date().toISOString(),
        title: titleOf(this.#unwritten),
      });
    } catch (error) {
      if (!isRetry) throw error;
      // The earlier attempt may have stored the header before it failed.
      return (await this.#store.open(this.#identity.id).catch(() => Promise.reject(error))).writer;
    }
  }

  /** Everything that the store holds, once what is left has been written. */
  async read(): Promise<readonly unknown[]> {
    await this.write([]);
    return this.#store.read(this.#identity.id);
  }

  /** Stores what is left, and gives up the writer. */
  async release(): Promise<void> {
    await this.write([]);
    const writer = this.#writer;
    if (!writer) return;
    this.#writer = undefined;
    this.released = true;
    await writer.close();
  }

  /** Takes the writer again. `read` gets what was stored since, and gives the position that follows it. */
  async reopen(read: (stored: readonly unknown[], from: number) => number): Promise<void> {
    const { records, writer } = await this.#store.open(this.#identity.id, { from: this.#next });
    try {
      this.#next = read(records, this.#next);
    } catch (error) {
      await writer.close();
      throw error;
    }
    this.#writer = writer;
    this.released = false;
  }

  async close(): Promise<void> {
    // The turn that could not write these records has reported that already.
    await Promise.allSettled([this.write([])]);
    await this.#writer?.close();
  }
}
