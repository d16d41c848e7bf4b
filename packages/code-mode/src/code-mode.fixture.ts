import { qualifiedName, type Tool, type ToolContext, type ToolOutput, textOf } from "@windlass/protocol";
import { toolContext } from "@windlass/test-support/tool-context";
import { onTestFinished } from "vitest";
import { type CodeModeOptions, createCodeMode } from "./index.ts";

/** A tool that takes any object. */
export function testTool(name: string, run: Tool["run"], fields: Partial<Tool> = {}): Tool {
  const spec = { kind: "function", name, description: `Does ${name}.`, parameters: { type: "object" }, strict: false };
  return { spec, run, ...fields } as Tool;
}

/** A tool whose calls stay open until the test releases them, or they are cancelled. */
export function gate() {
  const signals: AbortSignal[] = [];
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const tool = testTool("gate", async (_, { signal }) => {
    signals.push(signal);
    await Promise.race([released, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    return { content: [], value: "opened" };
  });
  return { tool, signals, release };
}

function readable(output: ToolOutput) {
  const [header, ...parts] = output.content;
  return { ...output, status: textOf([header]).split("\n")[0], parts, text: textOf(parts, "\n") };
}

/** Code mode as a session drives it, until the test ends. */
export function openCodeMode(tools: Tool[] = [], options: CodeModeOptions = {}) {
  const codeMode = createCodeMode({ cpuLimitMs: 50_000, ...options });
  onTestFinished(() => codeMode.close());
  const nested = { listed: tools.filter((tool) => !tool.deferred), deferred: tools.filter((tool) => tool.deferred) };
  const [exec, wait] = codeMode.tools(nested);
  const callTool: ToolContext["callTool"] = (name, input, { signal }) =>
    tools.find(({ spec }) => qualifiedName(spec) === name).run(input, toolContext({ signal }));
  return {
    codeMode,
    description: exec.spec.description,
    exec: async (source: string, overrides: Partial<ToolContext> = {}) =>
      readable(await exec.run(source, toolContext({ callTool, ...overrides }))),
    wait: async (input: unknown) => readable(await wait.run(input, toolContext())),
  };
}
