import { defineTool } from "../../packages/protocol/dist/index.js";
// The copy of zod that Windlass itself loads, as in a real install.
import * as z from "../../packages/protocol/node_modules/zod/index.js";
import { lookup } from "../workloads.mjs";

export const tools = [
  defineTool({
    name: "lookup",
    description: "Looks up",
    parameters: z.object({ n: z.number() }),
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
