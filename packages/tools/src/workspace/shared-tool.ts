import type { Tool, ToolContext } from "@windlass/protocol";

/**
 * Defines a tool once for the process, on first use. The function that is returned gives a session its own copy, whose
 * calls find that session's state through `stateOf`.
 */
export function sharedTool<State>(define: (stateOf: (context: ToolContext) => State) => Tool): (state: State) => Tool {
  const states = new WeakMap<ToolContext, State>();
  let defined: Tool | undefined;
  return (state) => {
    defined ??= define((context) => states.get(context) as State);
    const tool = defined;
    return {
      ...tool,
      run(input, context) {
        const own: ToolContext = Object.create(context);
        states.set(own, state);
        return tool.run(input, own);
      },
    };
  };
}
