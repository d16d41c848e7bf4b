import { defineFreeformTool, type Tool, type ToolContext, type ToolOutput } from "@windlass/protocol";
import type { Policy } from "@windlass/sandbox";
import { WORKSPACE_CALLS } from "../describe-calls.ts";
import type { TurnPatches } from "./turn-patches.ts";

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

/** Applies one session's patches under its policy. */
export interface Patcher {
  readonly tool: Tool;
  /** Paths in the patch start at `cwd`. A patch that is not applied gives an error result. */
  apply(patch: string, cwd: string, context: ToolContext): Promise<ToolOutput>;
  /** What patches have changed since the last call. */
  takeDiff(): string | undefined;
}

let sharedSpec: Tool["spec"] | undefined;

/** Makes `apply_patch` for a session in `cwd`. The engine loads with the first patch. */
export function createPatcher(cwd: string, policy: () => Policy): Patcher {
  let turn: TurnPatches | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  // Patches that arrive as commands can run side by side, and each must see the result of the one before.
  function apply(patch: string, folder: string, context: ToolContext): Promise<ToolOutput> {
    const output = previous.then(async () => {
      const { TurnPatches } = await import("./turn-patches.ts");
      turn ??= new TurnPatches(policy);
      return turn.apply(patch, folder, context);
    });
    previous = Promise.allSettled([output]);
    return output;
  }

  const tool = defineFreeformTool({
    name: "apply_patch",
    description: DESCRIPTION,
    grammar: { syntax: "lark", definition: GRAMMAR },
    exclusive: true,
    describe: WORKSPACE_CALLS.apply_patch,
    execute: (patch, context) => apply(patch, cwd, context),
  });
  sharedSpec ??= tool.spec;
  return {
    tool: { ...tool, spec: sharedSpec },
    apply,
    takeDiff() {
      const ended = turn;
      turn = undefined;
      return ended?.diff();
    },
  };
}
