import { defineTool, type Tool, toolOutput } from "@windlass/protocol";
import * as z from "zod";

let tool: Tool | undefined;

/** `update_plan`. It keeps no state, so every session shares it. */
export function updatePlanTool(): Tool {
  tool ??= defineTool({
    name: "update_plan",
    description: "Show the user your plan for a task of several steps. Send the whole plan each time.",
    parameters: z.object({
      explanation: z.string().optional(),
      plan: z.array(z.object({ step: z.string(), status: z.enum(["pending", "in_progress", "completed"]) })),
    }),
    async execute({ plan, explanation }, context) {
      await context.emit({ type: "plan.updated", plan, ...(explanation && { explanation }) });
      return toolOutput({ content: "Plan updated", value: {} });
    },
  });
  return tool;
}
