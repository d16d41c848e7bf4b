import { type Tool, toolOutput } from "@windlass/protocol";
import { functionTool, objectSchema } from "../function-tool.ts";

/** Makes `update_plan`. */
export function updatePlanTool(): Tool {
  const step = objectSchema(["step", "status"], {
    step: { type: "string" },
    status: { type: "string", enum: ["pending", "in_progress", "completed"] },
  });
  return functionTool(
    {
      name: "update_plan",
      description: "Shows the user your plan for a task of several steps. Send the whole plan each time.",
      parameters: objectSchema(["plan"], { explanation: { type: "string" }, plan: { type: "array", items: step } }),
    },
    async ({ plan, explanation }, context) => {
      await context.emit({ type: "plan.updated", plan, ...(explanation && { explanation }) });
      return toolOutput({ content: "Plan updated", value: {} });
    },
  );
}
