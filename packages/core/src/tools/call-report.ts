import {
  type ToolEvent,
  type ToolOutput,
  type TruncationPolicy,
  type TurnEvent,
  textOf,
  truncateMiddle,
} from "@windlass/protocol";
import { describeCall, isObject, now } from "@windlass/protocol/internal";
import type { TurnScope } from "../turn/turn-scope.ts";
import { fitContent } from "./output-budget.ts";
import type { Invocation } from "./read-call.ts";

/** The most streamed output that is held back for middleware. The event that ends a command still has its output. */
const MAX_HELD_CHARACTERS = 1024 * 1024;

/** The events of a child session that can be shown as nested in a call. */
const FORWARDED = /^(tool\.(started|progress|completed)|command\.|patch\.|agents\.|warning)/;

type OutputEvent = Extract<ToolEvent, { type: "tool.progress" | "command.output" | "command.completed" }>;

function isOutput(event: ToolEvent): event is OutputEvent {
  return event.type === "tool.progress" || event.type === "command.output" || event.type === "command.completed";
}

/** Cuts a nested call's value for its event. The script itself gets the whole value. */
function shortened(value: unknown, budget: TruncationPolicy): unknown {
  const cut = (item: unknown): unknown => (typeof item === "string" ? truncateMiddle(item, budget) : item);
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, cut(item)]))
    : cut(value);
}

/** The events of one call. They are masked, and hold nothing that middleware has taken out of its result. */
export class CallReport {
  /** The input, as middleware has left it so far. */
  input: unknown;
  /** How many middlewares may still redact the result. While there are any, the call's output waits. */
  redactors = 0;
  /** The time spent waiting for approval, which is not the call's own. */
  waitedMs = 0;
  readonly #turn: TurnScope;
  readonly #call: Invocation;
  readonly #parentCallId: string | undefined;
  readonly #began = now();
  #started = false;
  #held: OutputEvent[] = [];
  #heldCharacters = 0;
  /** For each command of a child, the id under which it is reported here. */
  #childCommands: Map<number, number> | undefined;

  constructor(turn: TurnScope, call: Invocation, parentCallId?: string) {
    this.#turn = turn;
    this.#call = call;
    this.#parentCallId = parentCallId;
    this.input = call.input;
  }

  /**
   * Reports that the call has started, if that has not been reported yet. With `quietly`, it only marks it as reported.
   */
  start(quietly = false): void {
    if (this.#started) return;
    this.#started = true;
    if (quietly) return;
    const { callId, name, tool } = this.#call;
    const { input } = this;
    const parentCallId = this.#parentCallId;
    for (const repair of this.#call.repairs ?? []) this.#turn.emit({ type: "repair", callId, ...repair });
    this.#turn.emit({
      type: "tool.started",
      callId,
      name,
      input,
      description: describeCall(name, input, tool?.describe),
      ...(parentCallId && { parentCallId }),
      ...(tool?.mcp && { mcp: tool.mcp }),
    });
  }

  emit(event: ToolEvent): void {
    this.start();
    if (!isOutput(event)) this.#turn.emit({ ...event, callId: this.#call.callId });
    else if (this.redactors === 0) {
      this.#held.push(event);
      this.#release();
    } else if ("text" in event ? this.#heldCharacters < MAX_HELD_CHARACTERS : true) {
      this.#held.push(event);
      this.#heldCharacters += "text" in event ? event.text.length : 0;
    }
  }

  /** Reports a child's event under ids that start with this call's. */
  forward(event: TurnEvent): void {
    if (!FORWARDED.test(event.type)) return;
    this.start();
    const own = this.#call.callId;
    const parent = event.type === "tool.started" && {
      parentCallId: event.parentCallId ? `${own}/${event.parentCallId}` : own,
    };
    const command = "commandId" in event && { commandId: this.#childCommand(event.commandId) };
    this.#turn.emit({
      ...event,
      ...parent,
      ...command,
      callId: "callId" in event ? `${own}/${event.callId}` : own,
    } as TurnEvent);
  }

  /** A child counts its commands from 1 too, so here they get negative ids. */
  #childCommand(id: number): number {
    this.#childCommands ??= new Map();
    const own = this.#childCommands.get(id) ?? -++this.#turn.state.childCommands;
    this.#childCommands.set(id, own);
    return own;
  }

  /** Sends the output that has waited. Where the result was redacted, `replacement` stands for all of it. */
  #release(replacement?: string): void {
    const { redactedCommands } = this.#turn.state;
    for (const event of this.#held.splice(0)) {
      if (replacement !== undefined && "commandId" in event) redactedCommands.add(event.commandId);
      const { callId } = this.#call;
      if (event.type === "command.completed" && redactedCommands.delete(event.commandId)) {
        this.#turn.emit({ ...event, callId, output: replacement ?? "" });
      } else if (replacement === undefined) this.#turn.emit({ ...event, callId });
    }
  }

  /** Reports the result, and gives it masked and cut. `redacted` says that middleware took something out of it. */
  complete(output: ToolOutput, budget: TruncationPolicy, redacted: boolean): ToolOutput {
    const { callId, name } = this.#call;
    const masked = this.#turn.state.secrets.json(output);
    const content = fitContent(masked.content, budget);
    const { value, display, isError = false } = masked;
    this.start();
    this.redactors = 0;
    this.#release(redacted ? textOf(content, "\n") : undefined);
    this.#turn.events.push({
      type: "tool.completed",
      callId,
      name,
      content,
      ...(value !== undefined && !redacted && { value: this.#parentCallId ? shortened(value, budget) : value }),
      ...(typeof display === "string" &&
        !redacted && { display: textOf(fitContent([{ type: "text", text: display }], budget)) }),
      isError,
      durationMs: Math.max(0, Math.round(now() - this.#began - this.waitedMs)),
    });
    return { ...masked, content };
  }
}
