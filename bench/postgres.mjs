// Times the PostgreSQL store at two sizes. DATABASE_URL names a scratch database, which keeps the rows.
import { randomUUID } from "node:crypto";
import { createRequire } from "node:module";
import { createPostgresStore, migratePostgres } from "../packages/postgres/dist/index.js";
import { median } from "./median.mjs";

const { Pool } = createRequire(new URL("../packages/postgres/", import.meta.url))("pg");
const pool = new Pool({ connectionString: process.env.DATABASE_URL });
await migratePostgres(pool);

const header = (id) => ({ type: "session", version: 2, id, createdAt: new Date().toISOString(), title: id });
const record = (seq) => ({ seq, type: "result", item: { content: randomUUID().repeat(28) } });

async function time(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Number(median(times).toFixed(2));
}

/** The tenant has `size` conversations, and the one that is timed has `size` records of 1 KB. */
async function measure(size) {
  const store = createPostgresStore({ pool, tenant: randomUUID() });
  async function add(id, records) {
    const writer = await store.create(header(id));
    await writer.append(
      Array.from({ length: records }, (_, index) => record(index + 1)),
      1,
    );
    await writer.close();
  }
  for (let id = 0; id < size; id += 10) {
    await Promise.all(Array.from({ length: 10 }, (_, index) => add(`other-${id + index}`, 1)));
  }
  await add("timed", size);
  const reopen = async (from) => (await store.open("timed", { from })).writer.close();
  const times = {
    "open whole, close": await time(9, () => reopen(0)),
    "open from the last record, close": await time(99, () => reopen(size)),
    "list the latest 20": await time(99, () => store.list({ limit: 20 })),
  };
  const { writer } = await store.open("timed");
  let seq = size + 1;
  times.append = await time(199, () => writer.append([record(seq)], seq++));
  await writer.close();
  return times;
}

console.table({ 100: await measure(100), 10000: await measure(10_000) });
await pool.end();
