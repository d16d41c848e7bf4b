// One worker of the soak test, on the built packages: node worker.mjs SETTINGS_AS_JSON
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";
import { createPostgresStore } from "@windlass/postgres";
import { defineTool, openRuntime } from "@windlass/sdk";
import { createWorker } from "@windlass/temporal/worker";
import pg from "pg";

const { address, database, baseUrl, disk, sliceMs } = JSON.parse(process.argv[2]);
process.on("disconnect", () => process.exit(1));
Runtime.install({
  logger: new DefaultLogger("ERROR"),
  telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
});

/** Leaves a line on the shared disk each time it runs, and then takes long enough for a kill to land in it. */
function workTool(file) {
  return defineTool({
    name: "work",
    description: "Does one piece of work",
    parameters: { type: "object", properties: { step: { type: "number" }, ask: { type: "boolean" } } },
    async execute({ step, ask }, { requestApproval }) {
      if (ask && !(await requestApproval({ kind: "tool", name: "work", input: { step } })).approved) return "denied";
      appendFileSync(file, `${step} ${process.pid}\n`);
      await delay(200);
      return `did ${step}`;
    },
  });
}

const pool = new pg.Pool({ connectionString: database });
const runtime = await openRuntime({ baseUrl });
const worker = await createWorker({
  connection: await NativeConnection.connect({ address }),
  store: (tenant) => createPostgresStore({ pool, tenant, leaseMs: 4000 }),
  openSession: (options, { id }) =>
    runtime.openSession({ ...options, model: "gpt-5.5", workspace: false, tools: [workTool(join(disk, id))] }),
  sliceMs,
  timeoutMs: 4000,
  temporal: { workflowBundle: { codePath: join(disk, "workflow.js") } },
});
process.send("ready");
await worker.run();
