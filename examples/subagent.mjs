// Gives the model a read-only subagent as a tool. Its reading stays out of the main conversation.
import { openSession, textOf } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";

const researcher = {
  name: "research",
  description: "Answers a question about the code",
  instructions: "Name the files that your answer rests on.",
  sandbox: "read-only",
};

// A scripted model, which plays both parts. Leave out `client` to use OPENAI_API_KEY.
const client = createScriptedClient([
  { calls: [{ name: "research", input: { task: "Where are tabs handled?" } }] },
  "No file mentions tabs.",
  "Tabs are not handled anywhere.",
]);

const session = await openSession({ client, subagents: [researcher] });
try {
  for await (const event of session.run("How do we handle tabs?")) {
    if (event.type === "tool.completed") console.log(`The researcher said: ${textOf(event.content)}`);
    if (event.type === "turn.completed") console.log(event.text);
  }
} finally {
  await session.close();
}
