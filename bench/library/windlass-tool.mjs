import { lookup, WORKLOADS } from "../workloads.mjs";
import { load } from "./windlass-package.mjs";

const { defineTool } = await load("protocol/dist/index.js");

/** zod, as most programs use. Where the import is timed, it is the JSON Schema that the `openai` SDK gets too. */
async function parameters() {
  if (WORKLOADS[process.argv[3]]?.cold)
    return { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
  const z = await load("protocol/node_modules/zod/index.js");
  return z.object({ n: z.number() });
}

export const tools = [
  defineTool({
    name: "lookup",
    description: "Looks up",
    parameters: await parameters(),
    execute: ({ n }) => lookup(n),
  }),
];

/** Runs the session's one turn, reading every event, and closes it. */
export async function streamedText(session, prompt) {
  let text = "";
  const turn = session.run(prompt);
  for await (const event of turn) if (event.type === "text.delta") text += event.text;
  await turn;
  await session.close();
  return text;
}
