import { type Tool, toolOutput } from "@windlass/protocol";
import { readOne } from "../files/read-result.ts";
import { functionTool, objectSchema } from "../function-tool.ts";
import type { Place } from "../workspace/place.ts";
import { fitImage } from "./fit-image.ts";
import { MAX_IMAGE_MIB, toImagePart } from "./read-image.ts";

/** Makes `view_image`. */
export function viewImageTool(place: Place): Tool {
  return functionTool(
    {
      name: "view_image",
      description: "Shows you a local PNG, JPEG, GIF or WebP file.",
      parameters: objectSchema(["path"], { path: { type: "string" } }),
      outputSchema: { type: "object", properties: { image_url: { type: "string" } }, required: ["image_url"] },
      requires: "image",
    },
    async ({ path }, context) => {
      const image = await fitImage(
        toImagePart(path, await readOne(place, path, MAX_IMAGE_MIB, context)),
        context.signal,
      );
      return toolOutput({ content: [image], value: { image_url: image.url } });
    },
  );
}
