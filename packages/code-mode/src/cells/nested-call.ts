import { type Tool, type ToolContext, textOf } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";

const NAMES_SHOWN = 40;

/** How a script's promise settles. `json` is the value, or the string that it rejects with. */
export interface Settlement {
  readonly ok: boolean;
  readonly json: string;
}

const rejection = (message: string): Settlement => ({ ok: false, json: JSON.stringify(message) });

/** Runs one call of a script through the turn's dispatch. It never rejects. */
export async function nestedCall(
  call: { readonly name: string; readonly json: string },
  tools: ReadonlyMap<string, Tool>,
  context: ToolContext,
  signal: AbortSignal,
): Promise<Settlement> {
  const tool = tools.get(call.name);
  if (!tool) {
    const names = [...tools.keys()].slice(0, NAMES_SHOWN).join(", ") || "none";
    const more = tools.size > NAMES_SHOWN ? ", and more in ALL_TOOLS" : "";
    return rejection(`There is no tools.${call.name}. The tools are: ${names}${more}.`);
  }
  try {
    const { content, value, isError } = await context.callTool(call.name, JSON.parse(call.json), { signal });
    // An MCP result carries its own `isError`. Without a value, the call never reached an answer.
    if (isError && !(tool.mcp && value !== undefined)) return rejection(textOf(content, "\n"));
    return { ok: true, json: JSON.stringify(value === undefined ? textOf(content, "\n") : value) };
  } catch (error) {
    return rejection(errorMessage(error));
  }
}
