import {
  isWindlassError,
  type Middleware,
  type ToolContext,
  type ToolInvocation,
  type ToolOutput,
  textOf,
  toolOutput,
} from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { isContent, UNKNOWN_OUTCOME } from "../history/messages.ts";
import { having, type Layer, wrap } from "../session/middleware.ts";
import type { CallReport } from "./call-report.ts";
import type { Invocation } from "./read-call.ts";

const UNREADABLE =
  'The tool ran, but the content of its result is not a list of { type: "text", text } and { type: "image", url } parts.';

/** A call's result, and whether middleware took something out of it. */
export interface ToolRun {
  readonly output: ToolOutput;
  readonly redacted?: boolean;
}

/** A result that says why a call failed. */
export function failure(content: string): ToolOutput {
  return toolOutput({ content, isError: true });
}

/** Turns whatever a tool or middleware does into a result that history can hold. */
async function resultOf(work: () => ToolOutput | Promise<ToolOutput>, signal: AbortSignal): Promise<ToolOutput> {
  try {
    const output = await work();
    return isContent(output?.content) ? output : failure(UNREADABLE);
  } catch (error) {
    const hint = isWindlassError(error) && error.hint ? ` ${error.hint}` : "";
    return failure(signal.aborted ? UNKNOWN_OUTCOME : errorMessage(error) + hint);
  }
}

/** Adding to a result takes nothing out of it. */
function isRedacted(original: ToolOutput, output: ToolOutput): boolean {
  return original.value !== output.value || !textOf(output.content, "\n").includes(textOf(original.content, "\n"));
}

function layerOf(middleware: Middleware, report: CallReport): Layer<ToolInvocation, Promise<ToolOutput>> {
  return async (call, next) => {
    report.input = call.input;
    if (middleware.liveOutput) return middleware.tool?.(call, next) as Promise<ToolOutput>;
    let inner: Promise<ToolOutput> | undefined;
    report.redactors++;
    const result = middleware.tool?.(call, (changed) => {
      inner = next(changed);
      return inner;
    });
    if (result === inner) report.redactors--;
    return result as Promise<ToolOutput>;
  };
}

/** Runs a call through the middleware and its tool. It never rejects. */
export async function runTool(
  { name, input, tool, problem }: Invocation,
  context: ToolContext,
  report: CallReport,
  middleware: readonly Middleware[] | undefined,
): Promise<ToolRun> {
  const run = (given: unknown): Promise<ToolOutput> =>
    resultOf(() => {
      report.input = given;
      report.start();
      if (!tool) return failure(problem ?? "");
      return context.signal.aborted ? failure("The call was cancelled before it started.") : tool.run(given, context);
    }, context.signal);
  const layers = having(middleware, "tool").map((one) => layerOf(one, report));
  if (layers.length === 0) return { output: await run(input) };

  const originals: ToolOutput[] = [];
  const outermost = wrap(layers, async (call) => {
    const output = await run(call.input);
    // Middleware may change the result in place, so the comparison needs a copy.
    originals.push({ ...output, content: output.content.map((part) => ({ ...part })) });
    return output;
  });
  const call = { ...context, name, input, ...(tool?.mcp && { mcp: tool.mcp }) };
  const output = await resultOf(() => outermost(call), context.signal);
  return { output, redacted: originals.some((original) => isRedacted(original, output)) };
}
