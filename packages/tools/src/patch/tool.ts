import { defineFreeformTool, type Tool, type ToolContext, type ToolOutput } from "@windlass/protocol";
import { WORKSPACE_CALLS } from "../describe-calls.ts";

const DESCRIPTION = `Edits files with a patch like this:
*** Begin Patch
*** Update File: src/app.py
@@ def greet():
     name = ask()
-    print("hi")
+    print("hi", name)
*** Add File: notes.txt
+first line
*** Delete File: old.txt
*** End Patch
Start each change with @@, optionally followed by an earlier line of the file. Prefix kept lines with a space, removed with -, added with +. Keep about 3 lines around each change, in file order. To rename, put "*** Move to: path" under Update File.`;

const GRAMMAR = String.raw`start: "*** Begin Patch\n" operation+ "*** End Patch" "\n"?
operation: "*** Add File: " REST ADDED*
  | "*** Delete File: " REST
  | "*** Update File: " REST ("*** Move to: " REST edit* | edit+) "*** End of File\n"?
edit: ANCHOR | ADDED | QUOTED
REST: /[^\n]+\n/
ANCHOR: /@@( [^\n]*)?\n/
ADDED: /\+[^\n]*\n/
QUOTED: /[ -][^\n]*\n/
`;

let sharedSpec: Tool["spec"] | undefined;

/** Makes `apply_patch`. */
export function applyPatchTool(apply: (patch: string, context: ToolContext) => Promise<ToolOutput>): Tool {
  const tool = defineFreeformTool({
    name: "apply_patch",
    description: DESCRIPTION,
    grammar: { syntax: "lark", definition: GRAMMAR },
    exclusive: true,
    describe: WORKSPACE_CALLS.apply_patch,
    execute: apply,
  });
  sharedSpec ??= tool.spec;
  return { ...tool, spec: sharedSpec };
}
