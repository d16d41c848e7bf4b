import { defineFreeformTool, type Tool, type ToolContext, type ToolOutput } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { sharedTool } from "../workspace/shared-tool.ts";
import type { TurnPatches } from "./turn-patches.ts";

const DESCRIPTION = `Edit files with a patch like this:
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
  /** The session's folder. */
  readonly cwd: string;
  /** Paths in the patch start at `cwd`. A patch that is not applied gives an error result. */
  apply(patch: string, cwd: string, context: ToolContext): Promise<ToolOutput>;
  /** What patches have changed since the last call. */
  takeDiff(): string | undefined;
}

/** Makes a patcher. The engine loads with the first patch. */
export function createPatcher(cwd: string, policy: () => Policy): Patcher {
  let turn: TurnPatches | undefined;
  return {
    cwd,
    async apply(patch, folder, context) {
      const { TurnPatches } = await import("./turn-patches.ts");
      turn ??= new TurnPatches(policy);
      return turn.apply(patch, folder, context);
    },
    takeDiff() {
      const ended = turn;
      turn = undefined;
      return ended?.diff();
    },
  };
}

/** `apply_patch`, for the session of this patcher. */
export const applyPatchTool: (patcher: Patcher) => Tool = sharedTool((patcherOf) =>
  defineFreeformTool({
    name: "apply_patch",
    description: DESCRIPTION,
    grammar: { syntax: "lark", definition: GRAMMAR },
    exclusive: true,
    execute(patch, context) {
      const patcher = patcherOf(context);
      return patcher.apply(patch, patcher.cwd, context);
    },
  }),
);
