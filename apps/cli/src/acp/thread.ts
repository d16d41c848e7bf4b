import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { AgentContext, ContentBlock, StopReason, ToolCall } from "@agentclientprotocol/sdk";
import {
  type ApprovalDecision,
  type ApprovalRequest,
  type Approve,
  type ErrorCode,
  type ModelPreset,
  WindlassError,
} from "@windlass/protocol";
import { errorMessage, toWindlassError } from "@windlass/protocol/internal";
import type { WindlassSession } from "@windlass/sdk";
import { loadCallDescriber } from "@windlass/sdk/internal";
import { historyUpdates } from "../display/history.ts";
import { DisplayReducer, type ReasoningKinds } from "../display/reducer.ts";
import { withoutNotes } from "../interactive/notes.ts";
import { type Choices, choicesOf, choose } from "./choices.ts";
import { promptInput } from "./content.ts";
import { Outbox } from "./outbox.ts";
import { askingCall, permissionOptions } from "./permissions.ts";
import { EditorView } from "./view.ts";

/** The failures that the protocol counts as ordinary ends of a turn. */
const STOP_REASONS: Partial<Record<ErrorCode, StopReason>> = {
  cancelled: "cancelled",
  output_limit: "max_tokens",
  token_limit: "max_tokens",
  step_limit: "max_turn_requests",
};

/** The editor, and what it shows. */
export interface Editor {
  readonly client: AgentContext;
  readonly showsNotices: boolean;
  readonly reasoning: ReasoningKinds;
}

/** One conversation that is open in an editor. */
export class Thread {
  readonly #session: WindlassSession;
  readonly #editor: Editor;
  readonly #outbox: Outbox;
  readonly #view: EditorView;
  readonly #reducer: DisplayReducer;
  #models: readonly ModelPreset[] | undefined;
  #running: AbortController | undefined;

  constructor(session: WindlassSession, editor: Editor) {
    this.#session = session;
    this.#editor = editor;
    this.#reducer = new DisplayReducer(editor.reasoning);
    // A write fails only when the connection has closed, and that closes the session.
    this.#outbox = new Outbox((update) =>
      editor.client.notify("session/update", { sessionId: session.id, update }).catch(() => {}),
    );
    this.#view = new EditorView(session.info.cwd, editor.showsNotices, (update) => this.#outbox.push(update));
  }

  get id(): string {
    return this.#session.id;
  }

  /** Runs a turn. It settles after the turn's last update. */
  async prompt(blocks: readonly ContentBlock[], request: AbortSignal): Promise<StopReason> {
    if (this.#running) throw new WindlassError("session_busy", "The conversation is still working on a prompt.");
    this.#running = new AbortController();
    const signal = AbortSignal.any([this.#running.signal, request]);
    try {
      const turn = this.#session.run(await promptInput(blocks), { signal });
      let refused = false;
      for await (const event of turn) {
        const update = this.#reducer.reduce(event);
        if (!update) continue;
        this.#view.show(update);
        if (update.type === "message") refused = update.refusal === true;
        if (update.type === "response.ended" || update.type === "turn.ended") this.#showUsage();
      }
      await turn;
      return signal.aborted ? "cancelled" : refused ? "refusal" : "end_turn";
    } catch (error) {
      const reason = signal.aborted ? "cancelled" : STOP_REASONS[toWindlassError(error).code];
      if (!reason) throw error;
      return reason;
    } finally {
      await this.#outbox.flushed();
      this.#running = undefined;
    }
  }

  cancel(): void {
    this.#running?.abort();
  }

  /** Puts a request to the user, under its call. A subagent asks after its call has ended, so it gets a new one. */
  readonly approve: Approve = async (request, { callId, signal }) => {
    // Lets the events that came before the request be shown first.
    await setImmediate();
    const call = this.#view.call(callId);
    if (call) return this.#ask(request, askingCall(request, callId, call), signal);
    const toolCall = askingCall(request, randomUUID());
    this.#outbox.push({ sessionUpdate: "tool_call", ...toolCall });
    let decision: ApprovalDecision = "deny";
    try {
      decision = await this.#ask(request, toolCall, signal);
      return decision;
    } finally {
      const status = decision === "deny" ? "failed" : "completed";
      this.#outbox.push({ sessionUpdate: "tool_call_update", toolCallId: toolCall.toolCallId, status });
    }
  };

  /** Sends the stored conversation. */
  async replay(): Promise<void> {
    const [items, describe] = await Promise.all([this.#session.transcript(), loadCallDescriber()]);
    for (const update of historyUpdates(items, this.#editor.reasoning, describe)) {
      this.#view.show(update.type === "prompt" ? { ...update, text: withoutNotes(update.text) } : update);
    }
    this.#view.show({ type: "turn.ended" });
    this.#showUsage();
    await this.#outbox.flushed();
  }

  /** What the user can choose. While the provider's models cannot be listed, only the present one is offered. */
  async choices(): Promise<Choices> {
    this.#models ??= await this.#session.listModels().catch((error: unknown) => {
      this.#warn(`The models could not be listed: ${errorMessage(error)}`);
      return undefined;
    });
    return choicesOf(this.#session, this.#models ?? []);
  }

  async choose(id: string, value: string): Promise<Choices> {
    await choose(this.#session, id, value);
    return this.choices();
  }

  /** Ends the turn and the commands, and releases the stored conversation. */
  close(): Promise<void> {
    this.cancel();
    return this.#session.close();
  }

  /** Any answer but an offered one that allows the request is a denial. */
  async #ask(request: ApprovalRequest, toolCall: ToolCall, signal: AbortSignal): Promise<ApprovalDecision> {
    const { id: sessionId, projectRules } = this.#session;
    const prefixes = (await projectRules.missing(request)) ?? [];
    const options = permissionOptions(request, prefixes);
    await this.#outbox.flushed();
    const { outcome } = await this.#editor.client.request(
      "session/request_permission",
      { sessionId, toolCall, options },
      { cancellationSignal: signal, stopWaitingOnCancel: true },
    );
    const chosen = outcome.outcome === "selected" ? outcome.optionId : undefined;
    const answer = options.find(({ optionId }) => optionId === chosen)?.optionId;
    if (answer !== "always") return answer === "once" || answer === "session" ? answer : "deny";
    try {
      for (const prefix of prefixes) projectRules.allow(prefix);
    } catch (error) {
      this.#warn(`It is allowed only this once. ${errorMessage(error)}`);
    }
    return "once";
  }

  #warn(text: string): void {
    this.#view.show({ type: "notice", level: "warning", text });
  }

  #showUsage(): void {
    const { activeTokens: used, usableWindow: size } = this.#session.tokenStatus();
    const { cost: amount } = this.#session.usage;
    const cost = amount === undefined ? undefined : { amount, currency: "USD" };
    if (size !== null) this.#outbox.push({ sessionUpdate: "usage_update", used, size, cost });
  }
}
