import { type Schema, WindlassError } from "@windlass/protocol";
import { compactOnRequest } from "../compaction/compact.ts";
import { contextChanges } from "../history/context-changes.ts";
import { Conversation } from "../history/conversation.ts";
import { actionFor, pendingOf } from "../history/next-action.ts";
import { Journal } from "../rollout/journal.ts";
import { userMessage } from "../turn/input.ts";
import { resolveLimits } from "../turn/limits.ts";
import { runTurn } from "../turn/run-turn.ts";
import { startTurn, type TurnJob } from "../turn/start-turn.ts";
import { TurnRun } from "../turn/turn-run.ts";
import { checked, checkedHistory, invalid } from "./check-settings.ts";
import { newId } from "./new-id.ts";
import { gatherOffers, preparePrompt, requestFor, toolkitTurn } from "./prepare-prompt.ts";
import { rewind, summaryOf } from "./rewind.ts";
import { type SessionOrigin, SessionState } from "./session-state.ts";
import type { ContinueOptions, Session, SessionOptions, Turn, TurnInput } from "./types.ts";

/** Starts a conversation. It lives in memory unless `options.store` is given. */
export function createSession(options: SessionOptions): Session {
  const id = newId();
  const { store, cwd, parent } = options;
  const journal =
    store && new Journal(store, { id, cwd, ...(parent && { parentId: parent.sessionId, agent: parent.agent }) });
  const state = new SessionState(checked(options), { id, conversation: new Conversation(), journal });
  if (options.history) {
    const items = state.secrets.json(checkedHistory(options.history));
    if (items.length > 0) state.commitSoon({ type: "items", items });
  }
  return sessionFor(state);
}

/** Makes the session for a stored conversation. */
export function sessionFrom(options: SessionOptions, origin: SessionOrigin): Session {
  if (options.history) throw invalid("A stored conversation has its own history, so it cannot be given `history`.");
  return sessionFor(new SessionState(checked(options), origin));
}

function sessionFor(state: SessionState): Session {
  const { conversation, options } = state;
  /** The turn or other work that has the conversation to itself. */
  let running: { cancel(): Promise<unknown> } | undefined;
  let closing: Promise<void> | undefined;

  function assertIdle(): void {
    if (closing) throw new WindlassError("session_closed", "The session is closed.");
    if (running) {
      throw new WindlassError("session_busy", "The session is busy with a turn, a rewind or a release.", {
        hint: "Wait for that to end. You can also cancel a turn, or add to it with steer().",
      });
    }
  }

  function begin(job: Omit<TurnJob, "onEnd">): Turn<never> {
    assertIdle();
    const turn = startTurn(state, {
      ...job,
      onEnd() {
        running = undefined;
      },
    });
    running = turn;
    return turn as Turn<never>;
  }

  function run(input: TurnInput | undefined, given: ContinueOptions<Schema | undefined>): Turn<never> {
    const prompt = input === undefined ? undefined : userMessage(input, state.secrets).content;
    const { signal, turnId } = given;
    if (turnId !== undefined && (typeof turnId !== "string" || turnId === ""))
      throw invalid("turnId must be a string that is not empty.");
    return begin({
      signal,
      turnId,
      continues: prompt === undefined,
      timeoutMs: resolveLimits(state.settings.limits, given).timeoutMs,
      work: (turn) => runTurn(turn, prompt, given),
    });
  }

  async function exclusively<T>(work: () => Promise<T>): Promise<T> {
    assertIdle();
    const outcome = work();
    running = { cancel: () => Promise.allSettled([outcome]) };
    try {
      return await outcome;
    } finally {
      running = undefined;
    }
  }

  async function closeParts(): Promise<void> {
    await running?.cancel();
    const parts = [state.codeMode, ...(options.toolkits ?? []), state.journal];
    const outcomes = await Promise.allSettled(parts.map(async (part) => part?.close?.()));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  function close(): Promise<void> {
    closing ??= closeParts();
    return closing;
  }

  return {
    id: state.id,
    get model() {
      return state.settings.model;
    },
    get settings() {
      return state.settings;
    },
    get history() {
      return conversation.items.slice();
    },
    async transcript() {
      const past = conversation.isWhole ? undefined : await state.readPast();
      return past?.transcript ?? conversation.items.slice();
    },
    get turns() {
      return conversation.turns.map(summaryOf);
    },
    get pending() {
      return pendingOf(conversation);
    },
    get nextAction() {
      return actionFor(conversation);
    },
    get usage() {
      return conversation.usage;
    },
    tokenStatus: () => state.tokenStatus(),
    run: (input, given = {}) => run(input ?? "", given),
    continue: (given = {}) => run(undefined, given),
    compact: ({ signal } = {}) =>
      begin({
        signal,
        timeoutMs: resolveLimits(state.settings.limits).timeoutMs,
        refusesMessages: true,
        async work(turn) {
          const { prompt } = await new TurnRun(turn, {}).open();
          return { text: await compactOnRequest(turn, prompt), output: undefined };
        },
      }),
    rewind: (given = {}) => exclusively(() => rewind(state, given)),
    release: () => exclusively(async () => state.journal?.release()),
    subscribe(listener) {
      // A wrapper, so that one function can subscribe twice and leave once.
      const entry: typeof listener = (event) => listener(event);
      state.listeners.add(entry);
      return () => void state.listeners.delete(entry);
    },
    async preview() {
      assertIdle();
      const { settings } = state;
      const turn = toolkitTurn(settings, { signal: new AbortController().signal, warn() {} }, false);
      const prompt = await preparePrompt(state, settings, await gatherOffers(state, turn));
      const { items, step, queue, keyed } = conversation;
      const input = [...items, ...step.remainingResults(), ...queue, ...contextChanges(keyed, prompt.context)];
      return { request: requestFor(state, prompt, input), toolDecisions: prompt.plan.decisions };
    },
    update(settings) {
      state.settings = checked({ ...state.settings, ...settings });
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
