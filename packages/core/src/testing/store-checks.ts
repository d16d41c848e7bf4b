import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { RolloutHeader, RolloutRecord, RolloutStore, RolloutWriter } from "@windlass/protocol";
import { ROLLOUT_VERSION } from "../rollout/journal.ts";

/** What {@link rolloutStoreChecks} takes. */
export interface StoreCheckOptions {
  /** Gives an empty store. It is called once for each check. */
  createStore(): RolloutStore | Promise<RolloutStore>;
  /**
   * Makes the writer of this conversation count as dead, without telling it. Give it if your store lets one writer
   * take over from another, and that is checked too.
   */
  expireWriter?(id: string): unknown;
}

/** One rule for a store. `run` rejects if the store breaks it. */
export interface StoreCheck {
  readonly name: string;
  run(): Promise<void>;
}

/** The store under test, with a new conversation that holds only its header. */
interface Subject {
  readonly store: RolloutStore;
  readonly id: string;
  readonly header: RolloutHeader;
  readonly writer: RolloutWriter;
}

type Check = (subject: Subject) => Promise<void>;

/** Longer than a tick of the coarse clocks that file systems use. */
const CLOCK_TICK_MS = 25;

function newHeader(fields?: Partial<RolloutHeader>): RolloutHeader {
  const createdAt = new Date().toISOString();
  return { type: "session", version: ROLLOUT_VERSION, id: randomUUID(), createdAt, title: "A title", ...fields };
}

function record(seq: number, text = `Record ${seq}`): RolloutRecord {
  return { seq, type: "queued", item: { type: "message", role: "user", content: [{ type: "text", text }] } };
}

async function rejectsWith(code: string, action: () => unknown): Promise<void> {
  await assert.rejects(async () => action(), { code });
}

/** Stores a conversation that is newer than all before it, and gives its id. */
async function addConversation(store: RolloutStore, fields?: Partial<RolloutHeader>): Promise<string> {
  await new Promise((resolve) => setTimeout(resolve, CLOCK_TICK_MS));
  const header = newHeader(fields);
  const writer = await store.create(header);
  await writer.append([record(1)], 1);
  await writer.close();
  return header.id;
}

async function listedIds(store: RolloutStore, filter?: Parameters<RolloutStore["list"]>[0]): Promise<string[]> {
  return (await store.list(filter)).map((summary) => summary.id);
}

const CHECKS: Readonly<Record<string, Check>> = {
  async "gives records back in order, header first, while a writer is open"({ store, id, header, writer }) {
    const records = Array.from({ length: 120 }, (_, index) => record(index + 1));
    await writer.append(records.slice(0, 1), 1);
    await writer.append(records.slice(1), 2);
    assert.deepEqual(await store.read(id), [header, ...records]);
  },
  async "keeps NUL, lone surrogates, line breaks and long text"({ store, id, writer }) {
    const texts = ["a\0b", "\ud83d cut \ude00", "\\u0000 ' \" \\ $1", "\n\r\n\u2028", "é😀".repeat(400_000)];
    const records = texts.map((text, index) => record(index + 1, text));
    await writer.append(records, 1);
    assert.deepEqual((await store.read(id)).slice(1), records);
    const title = texts.slice(0, 3).join();
    await addConversation(store, { title });
    assert.equal((await store.list())[0]?.title, title);
  },
  async "keeps the order of keys, on which the prompt cache depends"({ store, id, writer }) {
    const outputSchema = { type: "object", properties: { zebra: {}, ant: {} } };
    await writer.append([{ seq: 1, type: "turn", id: "turn", items: [], outputSchema }], 1);
    assert.ok(JSON.stringify(await store.read(id)).includes(JSON.stringify(outputSchema)), "The keys changed order.");
  },
  async "stores a repeated append once"({ store, id, header, writer }) {
    await writer.append([record(1), record(2)], 1);
    await writer.append([record(1), record(2)], 1);
    await writer.append([record(3)], 3);
    assert.deepEqual(await store.read(id), [header, record(1), record(2), record(3)]);
  },
  async "stores none of an append that fails"({ store, id, header, writer }) {
    const notJson = { ...record(2), size: 1n };
    await assert.rejects(async () => writer.append([record(1), notJson], 1));
    await writer.append([record(1, "Another")], 1);
    assert.deepEqual(await store.read(id), [header, record(1, "Another")]);
  },
  async "rejects an unknown id with not_found"({ store }) {
    for (const id of [randomUUID(), "../other", "' OR ''='", "\0"]) {
      await rejectsWith("not_found", () => store.read(id));
      await rejectsWith("not_found", () => store.read(id, { from: 1 }));
      await rejectsWith("not_found", () => store.open(id));
    }
  },
  async "never replaces a conversation"({ store, id, header, writer }) {
    await writer.append([record(1)], 1);
    await writer.close();
    await assert.rejects(async () => store.create(newHeader({ id, title: "Another" })));
    assert.deepEqual(await store.read(id), [header, record(1)]);
  },
  async "allows one writer at a time"({ store, id, header, writer }) {
    await rejectsWith("rollout_locked", () => store.open(id));
    await writer.close();
    const attempts = await Promise.allSettled([store.open(id), store.open(id), store.open(id)]);
    const winners = attempts.flatMap((attempt) => (attempt.status === "fulfilled" ? attempt.value : []));
    await assert.rejects(async () => writer.append([record(1)], 1), "A closed writer could append.");
    for (const winner of winners) await winner.writer.close();
    assert.deepEqual(
      winners.map((winner) => winner.records),
      [[header]],
    );
  },
  async "gives at least the records from a position on, and appends after them"({ store, id, header, writer }) {
    const all = [header, record(1), record(2), record(3)];
    await writer.append(all.slice(1), 1);
    await writer.close();
    for (const from of [0, 1, 3, 7]) {
      const opened = await store.open(id, { from });
      for (const records of [opened.records, await store.read(id, { from })]) {
        const first = all.length - records.length;
        assert.ok(first <= from, `The record at position ${from} was left out.`);
        assert.deepEqual(records, all.slice(first));
      }
      await opened.writer.append([record(all.length)], all.length);
      await opened.writer.close();
      all.push(record(all.length));
    }
    assert.deepEqual(await store.read(id), all);
  },
  async "lists the most recently changed first, and no header that stands alone"({ store, id, header, writer }) {
    const older = await addConversation(store);
    const newer = await addConversation(store);
    assert.deepEqual(await listedIds(store), [newer, older]);
    await new Promise((resolve) => setTimeout(resolve, CLOCK_TICK_MS));
    await writer.append([record(1)], 1);
    assert.deepEqual(await listedIds(store, { limit: 2 }), [id, newer]);
    const [{ title, createdAt, updatedAt } = assert.fail("The list is empty.")] = await store.list();
    assert.deepEqual(
      [title, createdAt, updatedAt],
      [header.title, header.createdAt, new Date(updatedAt).toISOString()],
    );
  },
  async "lists by folder, and lists children only under their parent"({ store }) {
    const parentId = await addConversation(store, { cwd: "/work/a" });
    const other = await addConversation(store, { cwd: "/work/a/b" });
    const child = await addConversation(store, { cwd: "/work/a", parentId });
    assert.deepEqual(await listedIds(store), [other, parentId]);
    assert.deepEqual(await listedIds(store, { cwd: "/work/a", limit: 1 }), [parentId]);
    assert.deepEqual(await listedIds(store, { parentId: other }), []);
    const children = (await store.list({ parentId })).map((summary) => [summary.id, summary.parentId, summary.cwd]);
    assert.deepEqual(children, [[child, parentId, "/work/a"]]);
  },
};

async function checkTakeover({ store, id, header, writer }: Subject, options: StoreCheckOptions): Promise<void> {
  await writer.append([record(1)], 1);
  await options.expireWriter?.(id);
  const next = await store.open(id);
  try {
    await next.writer.append([record(2, "New")], 2);
    await rejectsWith("rollout_locked", () => writer.append([record(2, "Old")], 2));
    await writer.close();
    await rejectsWith("rollout_locked", () => store.open(id));
    await next.writer.append([record(3)], 3);
    assert.deepEqual(await store.read(id), [header, record(1), record(2, "New"), record(3)]);
  } finally {
    await next.writer.close();
  }
}

/** The rules that a `RolloutStore` should keep, as checks that any test runner can run. */
export function rolloutStoreChecks(options: StoreCheckOptions): StoreCheck[] {
  const checks = Object.entries(CHECKS);
  if (options.expireWriter) {
    checks.push(["refuses the old writer after a takeover", (subject) => checkTakeover(subject, options)]);
  }
  return checks.map(([name, check]) => ({
    name,
    async run() {
      const store = await options.createStore();
      const header = newHeader();
      const writer = await store.create(header);
      try {
        await check({ store, id: header.id, header, writer });
      } finally {
        await writer.close();
      }
    },
  }));
}
