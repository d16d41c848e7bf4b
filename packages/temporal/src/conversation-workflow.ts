// This file runs in Temporal's workflow sandbox. It decides where a turn runs; the engine decides what the turn does.
import {
  ActivityFailure,
  ApplicationFailure,
  allHandlersFinished,
  CancellationScope,
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  defineUpdate,
  proxyActivities,
  setHandler,
  sleep,
  TimeoutFailure,
  workflowInfo,
} from "@temporalio/workflow";
import {
  type Activities,
  type Answer,
  type ConversationStatus,
  DECISIONS,
  type Holder,
  type Orders,
  type Progress,
  type WorkflowState,
} from "./contract.ts";

const FIRST_PAUSE_MS = 250;
const LOST: Progress = { type: "leaving" };

function newTurn(turnId: string): Orders {
  return { turnId, steering: [], answers: [], cancelled: false };
}

function isAnswered(turn: Orders | undefined, id: string): boolean {
  return turn?.answers.some(({ requestId }) => requestId === id) ?? false;
}

function cancel(turn: Orders): void {
  turn.cancelled = true;
  // Otherwise a message that the turn never took would start a turn of its own.
  turn.steering = [];
}

function listen(state: WorkflowState): void {
  const { turns } = state;
  const enqueue = (turnId: string): void => {
    if (!turns.some((turn) => turn.turnId === turnId)) turns.push(newTurn(turnId));
  };
  setHandler(defineSignal<[string]>("send"), enqueue);
  setHandler(defineSignal<[string]>("steer"), (messageId) => {
    const turn = turns.find(({ cancelled }) => !cancelled);
    if (!turn) enqueue(messageId);
    else if (!turn.steering.includes(messageId)) turn.steering.push(messageId);
  });
  setHandler(defineSignal<[string?]>("cancel"), (turnId) => {
    for (const turn of turns) if (!turnId || turn.turnId === turnId) cancel(turn);
  });
  setHandler(defineSignal("close"), () => {
    state.closing = true;
  });
  // An answer may overtake the worker's report of its request, so it is checked against the turn alone.
  setHandler(
    defineUpdate<void, [string, Answer]>("approve"),
    (_turnId, answer) => void turns[0]?.answers.push(answer),
    {
      validator(turnId, answer) {
        const [turn] = turns;
        if (!DECISIONS.includes(answer?.decision)) throw ApplicationFailure.nonRetryable("That is not a decision.");
        if (!turn || turn.turnId !== turnId || turn.cancelled)
          throw ApplicationFailure.nonRetryable("Its turn has ended.");
        if (isAnswered(turn, answer.requestId)) throw ApplicationFailure.nonRetryable("It has an answer already.");
      },
    },
  );
  setHandler(defineQuery<ConversationStatus>("status"), () => ({
    turnIds: turns.map(({ turnId }) => turnId),
    requestIds: state.waitingFor.filter((id) => !isAnswered(turns[0], id)),
    worker: state.holder?.queue,
  }));
}

/** Waits for any worker that can reach the workspace. */
function claim({ diskQueue }: WorkflowState): Promise<Holder> {
  return proxyActivities<Activities>({
    taskQueue: diskQueue,
    startToCloseTimeout: "10s",
    retry: { maximumInterval: "5s" },
  }).windlassClaim();
}

/** Temporal retries none of these. The engine retries the model, and this workflow replaces a lost worker. */
function activitiesOf({ queue, timeoutMs }: Holder): Activities {
  return proxyActivities<Activities>({
    taskQueue: queue,
    scheduleToStartTimeout: timeoutMs,
    heartbeatTimeout: timeoutMs,
    // The engine limits a turn's time. This limit is only here because Temporal requires one.
    startToCloseTimeout: "365d",
    retry: { maximumAttempts: 1 },
  });
}

function afterFailure(error: unknown): Progress {
  if (!(error instanceof ActivityFailure)) throw error;
  // A missed heartbeat may be the server's fault, so a worker keeps its turn until it fails to take a task.
  const isGone = error.cause instanceof TimeoutFailure && error.cause.timeoutType === "SCHEDULE_TO_START";
  return isGone ? LOST : { type: "blocked" };
}

/** Runs one activity of the turn, and passes on the steering and the cancellation that come meanwhile. */
async function advance({ conversation, waitingFor }: WorkflowState, holder: Holder, turn: Orders): Promise<Progress> {
  const { windlassAdvance, windlassNotify } = activitiesOf(holder);
  const news = (): number => (turn.cancelled ? -1 : turn.steering.length);
  let told = news();
  let isOver = false;
  const answers = turn.answers.filter(({ requestId }) => waitingFor.includes(requestId));
  const progress = windlassAdvance(conversation, { ...turn, answers })
    .catch(afterFailure)
    .finally(() => {
      isOver = true;
    });
  for (;;) {
    await condition(() => isOver || news() !== told);
    if (isOver) return progress;
    const telling = news();
    // After a failure the orders are sent again, here or with the next activity.
    if (await windlassNotify(conversation, { ...turn, answers: [] }).catch(() => false)) told = telling;
    else await condition(() => isOver, "1s");
  }
}

async function converse(state: WorkflowState): Promise<void> {
  const { turns } = state;
  const isLong = (): boolean => {
    const { continueAsNewSuggested, historyLength } = workflowInfo();
    return continueAsNewSuggested || historyLength >= state.maxHistoryEvents;
  };
  const canAdvance = (): boolean => {
    const [turn] = turns;
    if (!turn) return false;
    return turn.cancelled || state.waitingFor.length === 0 || state.waitingFor.some((id) => isAnswered(turn, id));
  };
  let pauseMs = FIRST_PAUSE_MS;
  for (;;) {
    await condition(() => canAdvance() || isLong() || (state.closing === true && turns.length === 0));
    const [turn] = turns;
    if (!turn && state.closing) {
      if (!state.holder) return;
      // A worker that cannot be reached closes the session by itself.
      await activitiesOf(state.holder).windlassClose(state.conversation).catch(afterFailure);
      state.holder = undefined;
      continue;
    }
    if (!turn || isLong()) {
      await condition(allHandlersFinished);
      return continueAsNew<typeof windlassConversation>(state);
    }

    const holder = state.holder ?? (await claim(state));
    state.holder = holder;
    state.diskQueue ??= holder.diskQueue;
    const progress = await advance(state, holder, turn);
    if (progress.type === "blocked") {
      await sleep(pauseMs);
      pauseMs = Math.min(pauseMs * 2, holder.timeoutMs / 2);
      continue;
    }
    pauseMs = FIRST_PAUSE_MS;
    if (progress.type === "leaving") state.holder = undefined;
    else state.waitingFor = progress.type === "waiting" ? progress.requestIds : [];
    if (progress.type === "ended") {
      turns.splice(0, 1, ...turn.steering.filter((id) => !progress.steered.includes(id)).map(newTurn));
    }
  }
}

/** One conversation. Export it from your own workflows' file to bundle it with them. */
export async function windlassConversation(state: WorkflowState): Promise<void> {
  listen(state);
  // Cancelling the workflow cancels its turns in good order, and then ends it.
  const { cancelRequested } = CancellationScope.current();
  cancelRequested.catch(() => {
    state.closing = true;
    for (const turn of state.turns) cancel(turn);
  });
  await CancellationScope.nonCancellable(() => converse(state));
}
