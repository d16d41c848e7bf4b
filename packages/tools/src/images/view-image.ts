import { defineTool, type Tool, toolOutput, WindlassError } from "@windlass/protocol";
import * as z from "zod";
import type { Policy } from "../policy/policy.ts";
import { sharedTool } from "../workspace/shared-tool.ts";
import { loadImage } from "./read-image.ts";

/** `view_image`, for a session with this policy. */
export const viewImageTool: (policy: () => Policy) => Tool = sharedTool((policyOf) =>
  defineTool({
    name: "view_image",
    description: "Look at a local PNG, JPEG, GIF or WebP file.",
    parameters: z.object({ path: z.string() }),
    output: { type: "object", properties: { image_url: { type: "string" } }, required: ["image_url"] },
    requires: "image",
    execute({ path }, context) {
      const access = policyOf(context)().checkRead(path);
      if (!access.allowed) throw new WindlassError("tool_failed", access.reason);
      const image = loadImage(path, () => access.path);
      return toolOutput({ content: [image], value: { image_url: image.url } });
    },
  }),
);
