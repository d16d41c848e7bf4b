import {
  type Attributes,
  type Context,
  context,
  type Histogram,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";
import { isWindlassError } from "@windlass/protocol";
import { genAi } from "./conventions.ts";

/** What an operation is. */
export interface OperationStart {
  readonly name: "invoke_agent" | "chat" | "execute_tool";
  /** The agent, the model or the tool, for the span's name. */
  readonly subject: string | undefined;
  readonly parent: Context | undefined;
  readonly duration: Histogram;
  /** Attributes with few values, which the metrics get too. */
  readonly labels: Attributes;
  readonly attributes: Attributes;
}

/** One span, and the measurement of its duration. */
export class Operation {
  readonly span: Span;
  /** The context of the work inside it. */
  readonly context: Context;
  readonly labels: Attributes;
  readonly #duration: Histogram;
  readonly #startedAt = performance.now();
  #errorType: string | undefined;

  constructor(
    tracer: Tracer,
    { name, subject, parent = context.active(), duration, labels, attributes }: OperationStart,
  ) {
    this.labels = genAi({ "operation.name": name, ...labels });
    const kind = name === "chat" ? SpanKind.CLIENT : SpanKind.INTERNAL;
    const options = { kind, attributes: { ...this.labels, ...genAi(attributes) } };
    this.span = tracer.startSpan(subject ? `${name} ${subject}` : name, options, parent);
    this.context = trace.setSpan(parent, this.span);
    this.#duration = duration;
  }

  get seconds(): number {
    return (performance.now() - this.#startedAt) / 1000;
  }

  /** Marks it as failed, by the error's code alone: a message can quote the conversation. */
  fail(error: unknown): void {
    const type = isWindlassError(error) ? error.code : typeof error === "string" ? error : "_OTHER";
    // A suspended turn has not failed, so it is not reported as an error.
    if (type === "suspended") this.span.setAttribute("windlass.suspended", true);
    else this.#errorType = type;
  }

  /** Does the operation's work, and ends it. */
  async run<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await context.with(this.context, work);
    } catch (error) {
      this.fail(error);
      throw error;
    } finally {
      this.end();
    }
  }

  end(): void {
    const failure = this.#errorType === undefined ? undefined : { "error.type": this.#errorType };
    if (failure) this.span.setAttributes(failure).setStatus({ code: SpanStatusCode.ERROR });
    this.#duration.record(this.seconds, { ...this.labels, ...failure });
    this.span.end();
  }
}
