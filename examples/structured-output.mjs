// Asks for an answer that fits a schema. Windlass checks it, and lets the model correct one that does not.
import { openSession } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";
import * as z from "zod";

const Triage = z.object({ severity: z.enum(["low", "high"]), labels: z.array(z.string()) });

// A scripted model, whose first answer is wrong.
const client = createScriptedClient([
  '{"severity": "urgent", "labels": []}',
  '{"severity": "high", "labels": ["crash", "startup"]}',
]);

const session = await openSession({ client, workspace: false });
try {
  const { output, steps } = await session.run("Triage this report: it crashes on start.", { output: Triage });
  console.log(`${output.severity}: ${output.labels.join(", ")} (after ${steps} steps)`);
} finally {
  await session.close();
}
