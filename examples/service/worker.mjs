// Runs the agents. Start any number of these, on machines that share DATA_DIR.
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { DefaultLogger, NativeConnection, Runtime } from "@temporalio/worker";
import { defineTool, openSession } from "@windlass/sdk";
import { createWorker } from "@windlass/temporal/worker";
import { z } from "zod";
import { checkoutOf, dataDir, pool, storeOf, tenants } from "./shared.mjs";

/** A tool of the service's own. It runs in the worker, and a file stands in for the tenant's issue tracker. */
function closeIssue(tenant) {
  return defineTool({
    name: "close_issue",
    description: "Closes the issue with a comment, once it is fixed.",
    parameters: z.object({ comment: z.string() }),
    async execute(input, context) {
      const outcome = await context.requestApproval({ kind: "tool", name: "close_issue", input });
      if (!outcome.approved) return outcome.reason;
      await appendFile(join(dataDir, `${tenant}-tracker.jsonl`), `${JSON.stringify(input)}\n`);
      return "The issue is closed.";
    },
  });
}

const DENIED = { decision: "deny", reason: "This service allows nothing outside the sandbox." };

// Two of a worker's three task queues run no workflows by design, and Temporal warns of that.
const log = ({ message, meta }) => message.startsWith("No workflows registered") || console.error(message, meta);
Runtime.install({ logger: new DefaultLogger("WARN", log) });

const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
const worker = await createWorker({
  connection,
  disk: "data",
  store: storeOf,
  openSession(options, conversation) {
    const { baseUrl, model, apiKey } = tenants.get(conversation.tenant);
    return openSession({
      ...options,
      baseUrl,
      model,
      apiKey,
      cwd: checkoutOf(conversation),
      sandbox: "workspace-write",
      tools: [closeIssue(conversation.tenant)],
      // A tenant decides only about its own issue. If it could let its agent out of the sandbox, it could read
      // every other tenant's files.
      approve: (request, context) =>
        request.kind === "tool" && request.name === "close_issue" ? options.approve(request, context) : DENIED,
    });
  },
});

console.log(`Worker ${process.pid} is ready.`);
await worker.run();
await Promise.all([connection.close(), pool.end()]);
