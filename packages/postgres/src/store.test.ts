import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { createSession, resumeSession } from "@windlass/core";
import { createScriptedClient, rolloutStoreChecks } from "@windlass/core/testing";
import { defineTool } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { describeWith } from "@windlass/test-support/needs";
import { type PostgresServer, startPostgres } from "@windlass/test-support/postgres";
import pg from "pg";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { createPostgresStore, migratePostgres, POSTGRES_MIGRATIONS, type PostgresPool } from "./index.ts";

const header = (id = "a") => ({ type: "session", version: 2, id, createdAt: "", title: "Go" }) as const;
const call = (seq: number, callId = "c") => ({ seq, type: "call", callId }) as const;

describeWith(["postgres"], "the PostgreSQL store", () => {
  let server: PostgresServer;
  let pool: pg.Pool;
  beforeAll(async () => {
    server = await startPostgres();
    pool = new pg.Pool({ connectionString: server.url });
    await migratePostgres(pool);
  }, 60_000);
  afterAll(async () => {
    await pool.end();
    await server.stop();
  });

  const storeOf = (options = {}) => createPostgresStore({ pool, tenant: randomUUID(), ...options });
  const poolWith = (query: PostgresPool["query"]): PostgresPool => ({ query, on() {}, listenerCount: () => 1 });
  const expire = (tenant: string) =>
    pool.query("UPDATE windlass_rollouts SET lease_until = '-infinity' WHERE tenant = $1", [tenant]);

  /** A session whose turn calls `work` once. */
  function working(store, work: () => unknown) {
    const tools = [defineTool({ name: "work", description: "Works.", parameters: { type: "object" }, execute: work })];
    const client = createScriptedClient(({ input }) => (input.length === 1 ? { calls: [{ name: "work" }] } : "Done."));
    return { client, model: testModel(), store, tools };
  }

  const checks = rolloutStoreChecks({
    createStore: storeOf,
    expireWriter: (id) => pool.query("UPDATE windlass_rollouts SET lease_until = '-infinity' WHERE id = $1", [id]),
  });
  for (const check of checks) it(check.name, check.run);

  it("runs the README's example", async () => {
    const folder = join(import.meta.dirname, "..");
    const example = /```ts\n(.*?)```/s.exec(readFileSync(join(folder, "README.md"), "utf8"))?.[1] ?? "";
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", example], {
      cwd: join(folder, "../../examples"),
      env: { DATABASE_URL: server.url },
    });
    expect(stdout).toBe("[ 'Hi' ]\n");
  });

  it("removes old conversations with the SQL of the manual", async () => {
    const page = readFileSync(new URL("../../../docs/postgres.md", import.meta.url), "utf8");
    const store = storeOf({ tenant: "acme" });
    for (const id of ["old", "new"]) await (await store.create(header(id))).append([call(1)], 1);
    await pool.query("UPDATE windlass_rollouts SET updated_at = '2000-01-01' WHERE tenant = 'acme' AND id = 'old'");
    for (const [, sql] of page.matchAll(/```sql\n(.*?)```/gs)) await pool.query(sql);
    await expect(store.read("old")).rejects.toMatchObject({ code: "not_found" });
    expect(await store.read("new")).toHaveLength(2);
  });

  it("keeps tenants apart, also under the same id", async () => {
    const [mine, theirs] = [storeOf(), storeOf()];
    await (await mine.create(header())).append([call(1, "mine")], 1);
    await expect(theirs.read("a")).rejects.toMatchObject({ code: "not_found" });
    await expect(theirs.open("a")).rejects.toMatchObject({ code: "not_found" });
    expect(await theirs.list()).toEqual([]);
    await (await theirs.create(header())).append([call(1, "theirs")], 1);
    expect(await mine.read("a")).toEqual([header(), call(1, "mine")]);
  });

  it.each([undefined, "", "a\0", "\ud800", 7])("refuses the tenant %j", (tenant) => {
    expect(() => storeOf({ tenant })).toThrow("The tenant must be");
  });

  it("keeps an idle writer's lease, and gives it away once the writer is cut off", async () => {
    const tenant = randomUUID();
    let cutOff = false;
    const link = poolWith((...args) => (cutOff ? Promise.reject(new Error("No route")) : pool.query(...args)));
    const old = await storeOf({ pool: link, tenant, leaseMs: 900 }).create(header());
    await sleep(1200);
    await expect(storeOf({ tenant }).open("a")).rejects.toMatchObject({ code: "rollout_locked" });
    cutOff = true;
    await expect.poll(() => storeOf({ tenant }).open("a"), { timeout: 5000 }).toBeDefined();
    cutOff = false;
    await expect(old.append([call(1)], 1)).rejects.toMatchObject({ code: "rollout_locked" });
  });

  it("gives a new writer every record that the old one was told is stored", async () => {
    const tenant = randomUUID();
    const store = storeOf({ tenant });
    for (let round = 0; round < 20; round++) {
      const old = await store.create(header(`r${round}`));
      let stored = 1;
      const writing = (async () => {
        for (; ; stored++) await old.append([call(stored)], stored);
      })().catch((error) => error.code);
      const takeOver = () => expire(tenant).then(() => store.open(`r${round}`).catch(takeOver));
      const { records } = await takeOver();
      expect([await writing, records.length]).toEqual(["rollout_locked", stored]);
    }
  });

  it("finishes a turn on a second worker without running its call again, and stops the first", async () => {
    const tenant = randomUUID();
    let runs = 0;
    const options = working(storeOf({ tenant }), async () => {
      runs++;
      await expire(tenant);
      await using second = await resumeSession(first.id, options);
      await second.continue();
      return "late";
    });
    await using first = createSession(options);
    await expect(first.run("Go")).rejects.toMatchObject({ code: "rollout_locked" });
    const stored = JSON.stringify(await options.store.read(first.id));
    expect([runs, stored.includes("Done."), stored.includes('"late"')]).toEqual([1, true, false]);
  });

  it("stores everything once when the answer to each statement is lost once", async () => {
    let sent = 0;
    const lossy = poolWith(async (...args) => {
      const result = await pool.query(...args);
      if (sent++ % 2 === 0) throw new Error("Connection terminated unexpectedly");
      return result;
    });
    const store = storeOf({ pool: lossy });
    const writer = await store.create(header());
    await writer.append([call(1), call(2)], 1);
    await writer.close();
    expect((await store.open("a")).records).toEqual([header(), call(1), call(2)]);
  });

  it("finishes a turn during which the server crashes, with output that jsonb would refuse", async () => {
    let restarted: Promise<void> | undefined;
    const options = working(storeOf(), () => {
      restarted = server.restart(300);
      return sleep(100, "a\0b");
    });
    const session = createSession(options);
    expect((await session.run("Go")).text).toBe("Done.");
    await restarted;
    await session.close();
    await using later = await resumeSession(session.id, options);
    expect(later.history).toEqual(session.history);
    expect(JSON.stringify(later.history)).toContain("a\\u0000b");
  }, 60_000);

  it("gives up on a database that is silent or away, and names the cause", async () => {
    const silent = storeOf({ pool: poolWith(() => new Promise(() => {})), timeoutMs: 50 });
    await expect(silent.list()).rejects.toThrow("no answer within 50 ms");
    const away = storeOf({ pool: poolWith(() => Promise.reject(new Error("Connection refused"))), timeoutMs: 50 });
    await expect(away.read("a")).rejects.toMatchObject({ code: "storage", message: expect.stringMatching(/refused/) });
  });

  describe("migrations", () => {
    async function database(options = "") {
      const name = `test_${randomUUID().slice(0, 8)}`;
      await pool.query(`CREATE DATABASE ${name} ${options}`);
      const own = new pg.Pool({ connectionString: server.url.replace(/postgres$/, name) });
      onTestFinished(() => own.end());
      return own;
    }

    it("are asked for when missing, and run once when many workers start together", async () => {
      const own = await database();
      const store = storeOf({ pool: own });
      await expect(store.list()).rejects.toMatchObject({ hint: expect.stringContaining("migratePostgres") });
      await Promise.all(Array.from({ length: 8 }, () => migratePostgres(own)));
      expect(await store.list()).toEqual([]);
    });

    it("accept tables that the host's own tool made, and refuse newer ones", async () => {
      const own = await database();
      for (const sql of POSTGRES_MIGRATIONS) await own.query(sql);
      await migratePostgres(own);
      await own.query("INSERT INTO windlass_migrations VALUES (99)");
      await expect(migratePostgres(own)).rejects.toThrow("version 99");
    });

    it("refuse an encoding that would fail on some text", async () => {
      await expect(migratePostgres(await database("ENCODING LATIN1 TEMPLATE template0"))).rejects.toThrow("LATIN1");
    });
  });
});
