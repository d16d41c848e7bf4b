import type { RolloutRecord, RolloutStore, RolloutWriter, TurnEvent } from "@windlass/protocol";
import { createQueue, pause, toWindlassError } from "@windlass/protocol/internal";
import { hasCode, openSide, sideId } from "./side-rollouts.ts";

/** Events are collected for this long, and then stored in one write. */
const BATCH_MS = 100;
/** A follower asks the store this often while events come, and slows down to the second figure while none do. */
const MIN_POLL_MS = 25;
const MAX_POLL_MS = 500;

interface Batch {
  readonly seq: number;
  readonly type: "events";
  readonly events: readonly TurnEvent[];
}

/** An event, and its position in its turn. */
export interface FollowedEvent {
  /** Counts from 1. Pass it as `after` to go on from here. */
  readonly cursor: number;
  readonly event: TurnEvent;
}

function isLast(event: TurnEvent | undefined): boolean {
  return event?.type === "turn.completed" || event?.type === "turn.failed";
}

/** Writes one turn's events to the store. */
export interface EventLog {
  readonly turnId: string;
  /** Whether an earlier attempt stored the turn's last event. */
  readonly wasEnded: boolean;
  push(event: TurnEvent): void;
  /** Settles once every event so far is stored. After a failure, the next flush sends them again. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

/** Takes the sole right to add to a turn's events. */
export async function openEventLog(store: RolloutStore, conversationId: string, turnId: string): Promise<EventLog> {
  const { records, writer }: { records: readonly unknown[]; writer: RolloutWriter } = await openSide(
    store,
    conversationId,
    sideId(conversationId, "events", turnId),
  );
  const inOrder = createQueue();
  const waiting: TurnEvent[] = [];
  let next = records.length;
  let unconfirmed: Batch | undefined;
  let timer: NodeJS.Timeout | undefined;

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    return inOrder(async () => {
      for (let writes = unconfirmed ? 2 : 1; writes > 0 && (unconfirmed || waiting.length > 0); writes--) {
        unconfirmed ??= { seq: next++, type: "events", events: waiting.splice(0) };
        await writer.append([unconfirmed as unknown as RolloutRecord], unconfirmed.seq);
        unconfirmed = undefined;
      }
    }).catch((error) => Promise.reject(toWindlassError(error, "storage")));
  }

  return {
    turnId,
    wasEnded: records.some((record) => (record as Partial<Batch>).events?.some(isLast)),
    push(event) {
      waiting.push(event);
      // The flush at the turn's end reports a failure that lasts.
      timer ??= setTimeout(() => flush().catch(() => undefined), BATCH_MS);
    },
    flush,
    close: () => flush().finally(() => writer.close()),
  };
}

/** Gives a turn's events after position `after`, as they are stored, until the turn has completed or failed. */
export async function* followEvents(
  store: RolloutStore,
  conversationId: string,
  turnId: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<FollowedEvent, void> {
  const id = sideId(conversationId, "events", turnId);
  let from = 1;
  let cursor = 0;
  for (let pollMs = MIN_POLL_MS; ; pollMs = Math.min(pollMs * 1.5, MAX_POLL_MS)) {
    // There is no log until a worker has started the turn.
    const records = await store
      .read(id, { from })
      .catch((error) => (hasCode(error, "not_found") ? [] : Promise.reject(error)));
    for (const { seq, events } of records as Partial<Batch>[]) {
      if (seq === undefined || seq < from) continue;
      from = seq + 1;
      pollMs = MIN_POLL_MS;
      for (const event of events ?? []) {
        if (++cursor > after) yield { cursor, event };
        if (isLast(event)) return;
      }
    }
    await pause(pollMs, signal);
  }
}
