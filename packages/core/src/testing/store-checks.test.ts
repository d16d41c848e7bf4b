import { rmSync } from "node:fs";
import { join } from "node:path";
import type { RolloutStore } from "@windlass/protocol";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { createFileRolloutStore } from "../index.ts";
import { rolloutStoreChecks } from "./index.ts";

/** The checks on a file store, with some of its methods replaced. */
function checksOf(change = (_: RolloutStore): Partial<RolloutStore> => ({})) {
  let dir: string;
  return rolloutStoreChecks({
    createStore() {
      dir = tempDir();
      const store = createFileRolloutStore({ dir });
      return { ...store, ...change(store) };
    },
    expireWriter: (id) => rmSync(join(dir, "locks", id), { recursive: true }),
  });
}

describe("the file store", () => {
  for (const check of checksOf()) it(check.name, check.run);
});

it.each<[string, string, Parameters<typeof checksOf>[0]]>([
  [
    "drops NUL",
    "keeps NUL",
    (store) => ({ read: async (id) => JSON.parse(JSON.stringify(await store.read(id)).replace("a\\u0000", "a")) }),
  ],
  ["ignores parentId", "lists by folder", (store) => ({ list: (f) => store.list({ ...f, parentId: undefined }) })],
  [
    "skips one record too many",
    "gives at least",
    (store) => ({ open: (id, { from = 0 } = {}) => store.open(id, { from: from + 2 }) }),
  ],
  [
    "hides a refused write",
    "refuses the old writer",
    (store) => ({
      async create(header) {
        const writer = await store.create(header);
        return { ...writer, append: async (records, seq) => void Promise.allSettled([writer.append(records, seq)]) };
      },
    }),
  ],
])("fails a store that %s", async (_, name, change) => {
  const check = checksOf(change).find((each) => each.name.startsWith(name));
  await expect(check?.run()).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});
