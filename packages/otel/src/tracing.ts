import { type Context, type MeterProvider, metrics, type TracerProvider, trace } from "@opentelemetry/api";
import { type Middleware, textOf, truncateMiddle } from "@windlass/protocol";
import { createInstruments, genAi, type Instruments, inputMessages, usageAttributes } from "./conventions.ts";
import { Operation } from "./operation.ts";
import { traceStep } from "./trace-step.ts";

/** What {@link tracing} takes. */
export interface TracingOptions {
  /** Names the agent in the span of each turn. */
  readonly agentName?: string;
  /** Also records instructions, messages, arguments and results, with known secrets masked. It is off by default. */
  readonly content?: boolean;
  /** The default is the global one. */
  readonly tracerProvider?: TracerProvider;
  /** The default is the one that is global at the first turn. */
  readonly meterProvider?: MeterProvider;
}

const SCOPE = "@windlass/otel";

/** Makes middleware that gives each turn, model request and tool call a span and metrics. Sessions can share it. */
export function tracing(options: TracingOptions = {}): Middleware {
  const { agentName, content = false } = options;
  const tracer = (options.tracerProvider ?? trace).getTracer(SCOPE);
  /** The contexts of the turns and calls that are running, which nest spans even without a context manager. */
  const running = new Map<string, Context>();
  let created: Instruments | undefined;

  function instruments(): Instruments {
    created ??= createInstruments((options.meterProvider ?? metrics).getMeter(SCOPE));
    return created;
  }

  function asParent<T>(key: string, operation: Operation, work: () => Promise<T>): Promise<T> {
    running.set(key, operation.context);
    return operation.run(work).finally(() => running.delete(key));
  }

  return {
    liveOutput: true,
    turn(turn, next) {
      const { parent } = turn;
      const name = parent?.agent.name ?? agentName;
      const operation = new Operation(tracer, {
        name: "invoke_agent",
        subject: name,
        // The call that started a subagent can have ended by now.
        parent: parent && (running.get(`${parent.turnId} ${parent.callId}`) ?? running.get(parent.turnId)),
        duration: instruments().turn,
        labels: { "agent.name": name, "request.model": turn.model.slug },
        attributes: { "conversation.id": turn.sessionId },
      });
      return asParent(turn.turnId, operation, async () => {
        const answer = await next(turn);
        operation.span.setAttributes(usageAttributes(answer.usage));
        return answer;
      });
    },
    model(call, next) {
      const { model, maxOutputTokens, reasoningEffort, instructions, input } = call.request;
      const operation = new Operation(tracer, {
        name: "chat",
        subject: model.slug,
        parent: running.get(call.turnId),
        duration: instruments().step,
        labels: { "provider.name": call.provider ?? "custom", "request.model": model.slug },
        attributes: {
          "conversation.id": call.sessionId,
          "conversation.compacted":
            input.some((item) => item.type === "message" && item.source === "summary") || undefined,
          "request.max_tokens": maxOutputTokens,
          "request.reasoning.level": reasoningEffort,
          "request.stream": true,
          ...(content && {
            system_instructions: JSON.stringify([{ type: "text", content: instructions }]),
            "input.messages": inputMessages(input),
          }),
        },
      });
      operation.span.setAttribute("windlass.purpose", call.purpose);
      return traceStep(operation, () => next(call), instruments(), content);
    },
    tool(call, next) {
      const { turnId, callId, name, secrets } = call;
      const operation = new Operation(tracer, {
        name: "execute_tool",
        subject: name,
        parent: running.get(`${turnId} ${call.parentCallId}`) ?? running.get(turnId),
        duration: instruments().tool,
        labels: { "tool.name": name, "tool.type": call.mcp ? "extension" : "function" },
        attributes: {
          "conversation.id": call.sessionId,
          "tool.call.id": callId,
          "tool.call.arguments": content ? JSON.stringify(secrets.json(call.input)) : undefined,
        },
      });
      return asParent(`${turnId} ${callId}`, operation, async () => {
        const output = await next(call);
        if (output.isError) operation.fail("tool_failed");
        if (content) {
          const result = truncateMiddle(secrets.text(textOf(output.content, "\n")), call.outputBudget);
          operation.span.setAttributes(genAi({ "tool.call.result": result }));
        }
        return output;
      });
    },
  };
}
