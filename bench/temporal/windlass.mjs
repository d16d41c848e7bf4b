// Windlass's worker and client. Conversations and events go to PostgreSQL.
import { createRequire } from "node:module";
import { createPostgresStore, migratePostgres } from "../../packages/postgres/dist/index.js";
import { defineTool, openRuntime } from "../../packages/sdk/dist/index.js";
import { createConversations } from "../../packages/temporal/dist/index.js";
import { lookup } from "../workloads.mjs";

// Temporal's packages must be the copies that @windlass/temporal loads, and not the peer's older ones.
const require = createRequire(new URL("../../tests/", import.meta.url));
const { Pool } = require("pg");

export function bundle() {
  const workflowsPath = require.resolve("@windlass/temporal/workflow");
  return require("@temporalio/worker").bundleWorkflowCode({ workflowsPath });
}

export async function work({ address, database, baseUrl, taskQueue, codePath, options }) {
  const { NativeConnection } = require("@temporalio/worker");
  const { createWorker } = await import("../../packages/temporal/dist/worker.js");
  const pool = new Pool({ connectionString: database });
  const runtime = await openRuntime({ baseUrl, apiKey: "benchmark-key-0123456789" });
  const parameters = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
  const tools = [defineTool({ name: "lookup", description: "Looks up", parameters, execute: ({ n }) => lookup(n) })];
  return createWorker({
    connection: await NativeConnection.connect({ address }),
    taskQueue,
    store: (tenant) => createPostgresStore({ pool, tenant }),
    openSession: (given) => runtime.openSession({ ...given, model: "gpt-5.5", workspace: false, tools }),
    temporal: { workflowBundle: { codePath } },
    ...options,
  });
}

export async function connect({ address, database, taskQueue }) {
  const { Client, Connection } = require("@temporalio/client");
  const pool = new Pool({ connectionString: database });
  await migratePostgres(pool);
  const client = new Client({ connection: await Connection.connect({ address }) });
  const store = (tenant) => createPostgresStore({ pool, tenant });
  const conversations = createConversations({ client, taskQueue, store });
  return {
    client,
    async converse(prompt) {
      const conversation = await conversations.start({ tenant: "bench" });
      const { text } = await conversation.result(await conversation.send(prompt));
      return { text, workflowId: conversation.workflowId };
    },
    close: () => Promise.all([pool.end(), client.connection.close()]),
  };
}
