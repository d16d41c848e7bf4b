// Gives the model a tool of your own, and prints the turn's events as they come.
import { defineTool, openSession } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";
import * as z from "zod";

const issues = new Map([[42, { title: "Tabs are counted as one column", open: true }]]);

const issue = defineTool({
  name: "issue",
  description: "Read an issue by number",
  parameters: z.object({ id: z.number() }),
  execute({ id }) {
    // What a tool throws goes to the model, and the turn goes on.
    if (!issues.has(id)) throw new Error(`There is no issue ${id}.`);
    return issues.get(id);
  },
});

// A scripted model. Leave out `client` to use OPENAI_API_KEY, or give `baseUrl` or `oss: true` instead.
const client = createScriptedClient([
  { calls: [{ name: "issue", input: { id: 42 } }] },
  "Issue 42 is open, and is about the width of tabs.",
]);

const session = await openSession({ client, tools: [issue] });
try {
  for await (const event of session.run("What is issue 42 about?")) {
    if (event.type === "tool.started") console.log(`${event.name}(${JSON.stringify(event.input)})`);
    if (event.type === "tool.completed") console.log(`  -> ${JSON.stringify(event.value)}`);
    if (event.type === "text.delta") process.stdout.write(event.text);
  }
  console.log();
} finally {
  await session.close();
}
