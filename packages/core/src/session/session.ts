import { type JsonSchema, WindlassError } from "@windlass/protocol";
import type * as z from "zod";
import { compact } from "../compaction/compact.ts";
import { contextChanges } from "../history/context-changes.ts";
import { Conversation } from "../history/conversation.ts";
import { Journal } from "../rollout/journal.ts";
import { userMessage } from "../turn/input.ts";
import { resolveLimits } from "../turn/limits.ts";
import { openPrompt } from "../turn/open-turn.ts";
import { runTurn } from "../turn/run-turn.ts";
import { startTurn, type TurnJob } from "../turn/start-turn.ts";
import { preparePrompt, requestFor } from "./prepare-prompt.ts";
import { newSessionId } from "./session-id.ts";
import { type SessionOrigin, SessionState } from "./session-state.ts";
import type { OutputOf, RunOptions, Session, SessionOptions, SessionSettings, Turn, TurnInput } from "./types.ts";

/** Starts a conversation. It lives in memory unless `options.store` is given. */
export function createSession(options: SessionOptions): Session {
  const id = newSessionId();
  const journal = options.store && new Journal(options.store, { id, cwd: options.cwd });
  return sessionFrom(options, { id, conversation: new Conversation(), journal });
}

function checked(settings: SessionSettings): SessionSettings {
  if (typeof settings.client?.stream !== "function" || typeof settings.model?.slug !== "string") {
    throw new WindlassError(
      "invalid_argument",
      "A session needs a ModelClient as `client` and a ModelInfo as `model`.",
      {
        hint: "A models manager's getModelInfo(slug) resolves to the ModelInfo.",
      },
    );
  }
  const { tools = [] } = settings;
  if (!Array.isArray(tools) || !tools.every((tool) => tool?.spec && typeof tool.run === "function")) {
    throw new WindlassError("invalid_argument", "`tools` must be a list of what defineTool returns.");
  }
  return settings;
}

/** Makes the session for a new or a stored conversation. */
export function sessionFrom(options: SessionOptions, origin: SessionOrigin): Session {
  checked(options);
  const state = new SessionState(options, origin);
  const { conversation } = state;
  let running: Turn<unknown> | undefined;
  let closing: Promise<void> | undefined;

  function assertIdle(): void {
    if (closing) throw new WindlassError("session_closed", "The session is closed.");
    if (running) {
      throw new WindlassError("session_busy", "The session is running a turn.", {
        hint: "Await or cancel that turn first, or add to it with steer().",
      });
    }
  }

  function begin<Output>(job: Omit<TurnJob<Output>, "onEnd">): Turn<Output> {
    assertIdle();
    const turn = startTurn(state, {
      ...job,
      onEnd() {
        running = undefined;
      },
    });
    running = turn;
    return turn;
  }

  async function release(): Promise<void> {
    await running?.cancel();
    const parts = [state.codeMode, ...(options.toolkits ?? []), state.journal];
    const outcomes = await Promise.allSettled(parts.map(async (part) => part?.close?.()));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  function close(): Promise<void> {
    closing ??= release();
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
    get usage() {
      return conversation.usage;
    },
    tokenStatus: () => state.tokenStatus(),
    run<Schema extends z.ZodType | JsonSchema | undefined = undefined>(input: TurnInput, run: RunOptions<Schema> = {}) {
      const message = userMessage(input, state.secrets);
      const limits = resolveLimits(state.settings.limits, run);
      const { signal, output } = run;
      const turn = begin({
        signal,
        timeoutMs: limits.timeoutMs,
        work: (scope) => runTurn(scope, message, limits, output),
      });
      return turn as Turn<OutputOf<Schema>>;
    },
    compact: ({ signal } = {}) =>
      begin({
        signal,
        timeoutMs: resolveLimits(state.settings.limits).timeoutMs,
        refusesSteering: true,
        async work(turn) {
          return { text: await compact(turn, await openPrompt(turn), { reason: "requested" }), output: undefined };
        },
      }),
    async preview() {
      assertIdle();
      const prompt = await preparePrompt(state, state.settings, { signal: new AbortController().signal, warn() {} });
      const input = [...conversation.items, ...contextChanges(conversation.keyed, prompt.context)];
      return { request: requestFor(state, prompt, input), toolDecisions: prompt.plan.decisions };
    },
    update(settings) {
      state.settings = checked({ ...state.settings, ...settings });
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
