import { Agent } from "@openai/agents-core";
import { activityAsTool, TemporalOpenAIRunner } from "@temporalio/openai-agents/workflow";

export async function converse(prompt) {
  const parameters = {
    type: "object",
    properties: { n: { type: "number" } },
    required: ["n"],
    additionalProperties: false,
  };
  const lookup = activityAsTool(
    { name: "lookup", description: "Looks up", parameters },
    { startToCloseTimeout: "60s" },
  );
  const agent = new Agent({ name: "Bench", instructions: "Look things up.", model: "gpt-5.5", tools: [lookup] });
  return (await new TemporalOpenAIRunner().run(agent, prompt, { maxTurns: 100 })).finalOutput;
}
