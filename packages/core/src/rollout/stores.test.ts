import { appendFileSync, mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RolloutStore } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { createFileRolloutStore, resumeSession } from "../index.ts";
import { call, results, scripted, texts, tool } from "../session.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

/** A store as the docs of format 1 describe it: it keeps JSON in order, and knows nothing of positions. */
function plainStore(): RolloutStore {
  const rows = new Map<string, string[]>();
  const read = async (id: string) => (rows.get(id) ?? []).map((row) => JSON.parse(row));
  const writer = (id: string) => ({
    append: (records) => void rows.get(id)?.push(...records.map((record) => JSON.stringify(record))),
    close() {},
  });
  return {
    async create(header) {
      if (rows.has(header.id)) throw new Error("Duplicate key");
      rows.set(header.id, [JSON.stringify(header)]);
      return writer(header.id);
    },
    open: async (id) => ({ records: await read(id), writer: writer(id) }),
    read,
    list: async () => [],
  };
}

const resume = (id: string, store: RolloutStore, tools = []) =>
  resumeSession(id, { client: createScriptedClient(() => "Again."), model: testModel(), store, tools });

describe.each([
  ["a store that knows no positions", plainStore],
  ["the file store", () => createFileRolloutStore({ dir: tempDir() })],
])("%s", (_, makeStore) => {
  it.each([1, 2, 3, 4, 5, 6])("holds everything once when append %i commits and then times out", async (failing) => {
    const store = makeStore();
    let appends = 0;
    const create: RolloutStore["create"] = async (header) => {
      const writer = await store.create(header);
      return {
        close: writer.close,
        async append(records, seq) {
          await writer.append(records, seq);
          if (++appends === failing) throw new Error("Timed out");
        },
      };
    };
    let runs = 0;
    const { session } = scripted(({ input }) => (input.length === 1 ? call("work") : "Done."), {
      store: { ...store, create },
      tools: [tool("work", () => ++runs)],
    });
    const { text } = await session.run("Go").catch(() => session.continue());
    await session.close();
    await using later = await resume(session.id, store);
    expect([text, later.history.length, runs <= 1]).toEqual(["Done.", 4, true]);
    expect(later.history).toEqual(session.history);
  });

  it("lets a released session catch up", async () => {
    const store = makeStore();
    const { session } = scripted(() => "Ok.", { store });
    await session.run("1");
    await session.release();
    const other = await resume(session.id, store);
    await other.run("2");
    await other.close();
    await session.run("3");
    expect(texts(session.history)).toEqual(["1", "Ok.", "2", "Again.", "3", "Ok."]);
  });
});

it("goes on after a header that was stored by a create that failed", async () => {
  const store = plainStore();
  const create = (header) => store.create(header).then(() => Promise.reject(new Error("Timed out")));
  const { session } = scripted(["Ok."], { store: { ...store, create } });
  await expect(session.run("Go")).rejects.toMatchObject({ code: "storage" });
  await session.continue();
  expect(texts((await resume(session.id, store)).history)).toEqual(["Go", "Ok."]);
});

describe("a folder of rollouts", () => {
  async function stored() {
    const dir = tempDir();
    const store = createFileRolloutStore({ dir });
    const { session } = scripted([call("work"), "Done."], { store, tools: [tool("work", () => "worked")] });
    await session.run("Go");
    await session.close();
    return { dir, store, id: session.id, file: join(dir, `${session.id}.jsonl`) };
  }

  it("does not list a header that a full disk left alone", async () => {
    const { store, id } = await stored();
    await (await store.create({ type: "session", version: 2, id: "later", createdAt: "", title: "Lost" })).close();
    expect(await store.list({ limit: 1 })).toMatchObject([{ id }]);
  });

  it("refuses a conversation that another container holds, until that one has been silent for long", async () => {
    const { dir, store, id } = await stored();
    const lock = join(dir, "locks", id, "999999-1-abc-anothercontainer");
    mkdirSync(join(dir, "locks", id));
    writeFileSync(lock, "");
    await expect(resume(id, store)).rejects.toThrow("another container");
    utimesSync(lock, 1, 1);
    await (await resume(id, store)).close();
  });

  it("refuses the writes of a holder that another process has overtaken", async () => {
    const { store, id, file } = await stored();
    await using session = await resume(id, store);
    appendFileSync(file, '{"seq":8,"type":"delivered"}\n');
    const before = readFileSync(file, "utf8");
    await expect(session.run("More")).rejects.toMatchObject({ code: "rollout_locked" });
    expect(readFileSync(file, "utf8")).toBe(before);
  });

  it("does not run a call again when the record of its start is damaged", async () => {
    const { store, id, file } = await stored();
    writeFileSync(file, readFileSync(file, "utf8").replace(/"type":"call".*/s, "\0\n"));
    await using session = await resume(id, store, [tool("work", () => "twice")]);
    await session.continue();
    expect(results(session.history)).toEqual([expect.stringContaining("unknown")]);
  });
});
