import type { Session, Turn, TurnInput } from "@windlass/core";
import {
  type AgentIdentity,
  type AgentState,
  type HistoryItem,
  type ToolContext,
  type ToolkitTurn,
  textOf,
} from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import type { ChildHost, ChildRequest } from "../child.ts";
import { askParent, follow, openChild } from "../run-child.ts";

/** A turn that is really running, as opposed to a preview. */
export type LiveTurn = Required<ToolkitTurn>;

/** How an agent's latest task stands. */
export type Outcome = Pick<AgentState, "status" | "message">;

/** What every session of an agent is opened with. */
export type Setup = Pick<ChildRequest, "model" | "reasoningEffort" | "sandbox" | "developerInstructions" | "toolkit">;

/** The outcome that a session's records show. A turn that is still open was suspended, or its process died. */
function outcomeOf({ turns, history }: Session): Outcome {
  const { status, error } = turns.at(-1) ?? {};
  if (status === "completed") {
    const answer = history.findLast((item) => item.type === "assistant_message");
    return { status, message: textOf(answer?.content ?? []) };
  }
  return error && error.code !== "cancelled"
    ? { status: "errored", message: error.message }
    : { status: "interrupted" };
}

/**
 * One member of a tree: the root, or a subagent. A subagent has a session only while it works, so an idle one holds
 * no process, file or lock.
 */
export class Agent {
  readonly identity: AgentIdentity;
  readonly parent: Agent | undefined;
  readonly depth: number;
  /** The id of its conversation. It is empty until the first session has opened. */
  id = "";
  outcome: Outcome = { status: "pending_init" };
  /** Names the outcome, so that the parent is told of it only once, in whichever process. */
  outcomeId = "";
  /** Its latest turn is still open, and goes on when the parent's does. */
  isSuspended = false;
  /** Settles, never with an error, once the running task has ended and its session is closed. */
  running: Promise<void> | undefined;
  /** Its own running turn, and the way to open its children in it. */
  live: { readonly turn: LiveTurn; readonly host: ChildHost } | undefined;
  readonly #inbox: { text: string; id?: string }[] = [];
  /** Tasks that came too late for the running turn. */
  readonly #tasks: TurnInput[] = [];
  /** What the next session starts from, when there is no stored conversation to resume. */
  #history: readonly HistoryItem[] | undefined;
  #takesTasks = false;
  #turn: Turn | undefined;
  #stop: "cancel" | "suspend" | undefined;

  constructor(identity: AgentIdentity, parent?: Agent, history?: readonly HistoryItem[]) {
    this.identity = identity;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.#history = history;
  }

  get state(): AgentState {
    return { id: this.id, name: this.identity.name, ...this.outcome };
  }

  /** Gives it a message before its next step, in this turn or a later one. */
  deliver(text: string, id?: string): void {
    if (!this.live?.turn.send(text, { id })) this.#inbox.push({ text, id });
  }

  /** Called when one of its own turns starts. */
  enter(turn: LiveTurn, host: ChildHost): void {
    this.live = { turn, host };
    for (const { text, id } of this.#inbox.splice(0)) this.deliver(text, id);
  }

  /** Takes its state from its stored conversation. */
  read(session: Session): void {
    const turn = session.turns.at(-1);
    this.outcome = outcomeOf(session);
    this.outcomeId = `${turn?.id} ${this.outcome.status}`;
    this.isSuspended = turn?.status === "open";
  }

  /** Adds to the running task. Returns false when that has ended, although its session may still be closing. */
  add(input: TurnInput): boolean {
    if (!this.#takesTasks) return false;
    if (typeof input !== "string" || !this.#turn?.steer(input)) this.#tasks.push(input);
    return true;
  }

  /** Ends the running task. A suspension lets its calls finish. */
  async stop(how: "cancel" | "suspend"): Promise<void> {
    this.#stop = how;
    if (how === "cancel") this.isSuspended = false;
    await this.#turn?.[how]();
    await this.running;
  }

  /**
   * Starts a task, or without one goes on with the suspended turn. It settles once the session is open, and rejects if
   * that fails. `onEnd` is called when the task has ended.
   */
  async start(host: ChildHost, call: ToolContext, setup: Setup, input: TurnInput | undefined, onEnd: () => void) {
    const approve = setup.sandbox === "read-only" ? undefined : askParent(call, this.identity.name, true);
    const past = host.stored && this.id ? { resume: this.id } : { history: this.#history };
    const opening = openChild(host, call, this.identity, { ...setup, ...past, approve });
    this.#stop = undefined;
    this.#takesTasks = true;
    this.running = opening.then(
      async (session) => {
        this.id ||= session.id;
        this.outcome = { status: "running" };
        await this.#work(session, call, input);
        this.#history = host.stored ? undefined : session.history;
        this.running = undefined;
        onEnd();
      },
      () => {
        // The caller gets this error.
        this.#takesTasks = false;
        this.running = undefined;
      },
    );
    await opening;
  }

  async #work(session: Session, call: ToolContext, first: TurnInput | undefined): Promise<void> {
    let input = first ?? (session.nextAction.type === "idle" ? "Go on with your task." : undefined);
    let failure: Outcome | undefined;
    try {
      do {
        this.#turn = input === undefined ? session.continue() : session.run(input);
        if (this.#stop) void this.#turn[this.#stop]();
        await follow(this.#turn, call);
        input = this.#tasks.shift();
      } while (input !== undefined);
    } catch (thrown) {
      // A failure before the turn's first record, such as a task too long for the window, is in no record.
      const { code, message } = toWindlassError(thrown);
      failure =
        code === "cancelled" || code === "suspended" ? { status: "interrupted" } : { status: "errored", message };
    }
    this.#turn = undefined;
    this.#takesTasks = false;
    await session.close().catch((error) => call.warn(toWindlassError(error).message));
    this.read(session);
    this.outcome = failure ?? this.outcome;
    if (failure?.status === "errored" && session.turns.at(-1)?.error?.message !== failure.message) this.outcomeId = "";
    // The tasks that a failure kept it from starting are given to it with the next one.
    for (const late of this.#tasks.splice(0)) this.deliver(typeof late === "string" ? late : textOf(late, "\n"));
  }
}
