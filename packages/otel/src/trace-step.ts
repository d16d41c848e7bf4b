import { context } from "@opentelemetry/api";
import { isWindlassError, type ModelEvent, type OutputItem, type Usage } from "@windlass/protocol";
import { genAi, type Instruments, outputMessages, usageAttributes } from "./conventions.ts";
import type { Operation } from "./operation.ts";

/** Passes a response's events on, and records what they say. A step's retries are events of its one span. */
export async function* traceStep(
  step: Operation,
  stream: () => AsyncIterable<ModelEvent>,
  { firstChunk, tokens }: Instruments,
  withContent: boolean,
): AsyncIterable<ModelEvent> {
  const { span, labels } = step;
  let items: OutputItem[] = [];
  let usage: Usage | undefined;
  let outcome: "waiting" | "streaming" | "ended" = "waiting";
  let events: AsyncIterator<ModelEvent> | undefined;
  try {
    const source = context.with(step.context, () => stream()[Symbol.asyncIterator]());
    events = source;
    // The request is made by the first read, so other instrumentation sees it inside this span.
    for (let read = await context.with(step.context, () => source.next()); !read.done; read = await source.next()) {
      const event = read.value;
      if (outcome === "waiting" && (event.type === "item" || event.type.endsWith(".delta"))) {
        outcome = "streaming";
        span.setAttributes(genAi({ "response.time_to_first_chunk": step.seconds }));
        firstChunk.record(step.seconds, labels);
      }
      if (event.type === "item") items.push(event.item);
      else if (event.type === "retry") {
        items = [];
        span.addEvent("retry", { "error.type": event.error.code, attempt: event.attempt });
      } else if (event.type === "completed") {
        outcome = "ended";
        usage = event.usage;
        const reason = items.some((item) => item.type === "tool_call") ? "tool_call" : "stop";
        span.setAttributes(
          genAi({
            "response.id": event.responseId,
            "response.model": event.model,
            "response.finish_reasons": [reason],
            "output.messages": withContent ? outputMessages(items, reason) : undefined,
          }),
        );
      }
      yield event;
    }
  } catch (error) {
    outcome = "ended";
    if (isWindlassError(error)) usage = error.details?.usage;
    step.fail(error);
    throw error;
  } finally {
    if (outcome !== "ended") step.fail("cancelled");
    if (usage) {
      span.setAttributes(usageAttributes(usage));
      tokens.record(usage.inputTokens, { ...labels, ...genAi({ "token.type": "input" }) });
      tokens.record(usage.outputTokens, { ...labels, ...genAi({ "token.type": "output" }) });
    }
    step.end();
    await events?.return?.();
  }
}
