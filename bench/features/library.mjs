// One scenario through the SDK. The time on stderr leaves out starting Node and importing.
import { readFileSync } from "node:fs";
import { listConversations, loadSettings, openSession, undoLastTurn } from "../../packages/sdk/dist/index.js";

const { list, resume, schema, undo, sessions, postgres } = JSON.parse(process.argv[2]);

async function openStore() {
  const { createPostgresStore, migratePostgres } = await import("../../packages/postgres/dist/index.js");
  const { default: pg } = await import("../../packages/postgres/node_modules/pg/lib/index.js");
  const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, allowExitOnIdle: true });
  await migratePostgres(pool);
  return createPostgresStore({ pool, tenant: "benchmark" });
}

const store = postgres && (await openStore());
const started = performance.now();
const settings = await loadSettings();

async function converse() {
  const session = await openSession({ settings, resume, store });
  const turn = session.run("Go", { output: schema && JSON.parse(readFileSync(schema, "utf8")) });
  let text = "";
  for await (const event of turn) if (event.type === "text.delta") text += event.text;
  await turn;
  await session.close();
  return text;
}

const output = list
  ? JSON.stringify(await listConversations({ settings }))
  : (await Promise.all(Array.from({ length: sessions }, converse))).join("\n");
if (undo) await undoLastTurn({ settings });
console.error(performance.now() - started);
console.log(output);
