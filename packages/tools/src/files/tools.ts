import type { Tool } from "@windlass/protocol";
import { functionTool } from "../function-tool.ts";
import type { Editor } from "./editor.ts";
import { EDIT_FILE, READ_FILE, WRITE_FILE } from "./specs.ts";

/** Makes `read_file`, `edit_file` and `write_file`, for models that are not trained on `apply_patch`. */
export function fileTools(editor: () => Promise<Editor>): Tool[] {
  return [
    functionTool(READ_FILE, async (input, context) => (await editor()).read(input, context)),
    functionTool(EDIT_FILE, async (input, context) => (await editor()).edit(input, context)),
    functionTool(WRITE_FILE, async (input, context) => (await editor()).write(input, context)),
  ];
}
