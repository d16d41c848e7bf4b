import { defineTool, type FunctionToolSpec, type Tool, toolOutput } from "@windlass/protocol";
import * as z from "zod";
import { WORKSPACE_CALLS } from "../describe-calls.ts";

const STATUSES = ["pending", "in_progress", "completed"] as const;

/** Written out, because building it with zod would slow every start, and most runs never call the tool. */
const SPEC: FunctionToolSpec = {
  kind: "function",
  name: "update_plan",
  description: "Shows the user your plan for a task of several steps. Send the whole plan each time.",
  parameters: {
    type: "object",
    properties: {
      explanation: { type: "string" },
      plan: {
        type: "array",
        items: {
          type: "object",
          properties: { step: { type: "string" }, status: { type: "string", enum: STATUSES } },
          required: ["step", "status"],
          additionalProperties: false,
        },
      },
    },
    required: ["plan"],
    additionalProperties: false,
  },
  strict: false,
};

let checked: Tool | undefined;

/** `update_plan`. It keeps no state, so every session shares it. */
export const updatePlanTool: Tool = {
  spec: SPEC,
  describe: WORKSPACE_CALLS.update_plan,
  run(input, context) {
    checked ??= defineTool({
      name: SPEC.name,
      description: SPEC.description,
      parameters: z.object({
        explanation: z.string().nullish(),
        plan: z.array(z.object({ step: z.string(), status: z.enum(STATUSES) })),
      }),
      async execute({ plan, explanation }, call) {
        await call.emit({ type: "plan.updated", plan, ...(explanation && { explanation }) });
        return toolOutput({ content: "Plan updated", value: {} });
      },
    });
    return checked.run(input, context);
  },
};
