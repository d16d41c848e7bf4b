import { type FunctionToolSpec, type Tool, toolOutput, WindlassError } from "@windlass/protocol";
import type { Policy } from "@windlass/sandbox";
import { WORKSPACE_CALLS } from "../describe-calls.ts";
import { fitImage } from "./fit-image.ts";
import { loadImage } from "./read-image.ts";

const SPEC: FunctionToolSpec = {
  kind: "function",
  name: "view_image",
  description: "Shows you a local PNG, JPEG, GIF or WebP file.",
  parameters: {
    type: "object",
    properties: { path: { type: "string" } },
    required: ["path"],
    additionalProperties: false,
  },
  outputSchema: { type: "object", properties: { image_url: { type: "string" } }, required: ["image_url"] },
  strict: false,
};

/** `view_image`, for a session with this policy. */
export function viewImageTool(policy: () => Policy): Tool {
  return {
    spec: SPEC,
    describe: WORKSPACE_CALLS.view_image,
    requires: "image",
    async run(input, { signal }) {
      const path = (input as { path?: unknown } | null | undefined)?.path;
      if (typeof path !== "string") throw new WindlassError("invalid_argument", 'Give the file as the string "path".');
      const access = policy().checkRead(path);
      if (!access.allowed) throw new WindlassError("tool_failed", access.reason);
      const image = await fitImage(
        loadImage(path, () => access.path),
        signal,
      );
      return toolOutput({ content: [image], value: { image_url: image.url } });
    },
  };
}
