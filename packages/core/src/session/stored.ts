import type { RolloutRecord, RolloutStore } from "@windlass/protocol";
import { Conversation, UNFINISHED } from "../history/conversation.ts";
import { Journal } from "../rollout/journal.ts";
import { readRecords, replay } from "../rollout/restore.ts";
import { newId } from "./new-id.ts";
import { findTurn } from "./rewind.ts";
import { sessionFrom } from "./session.ts";
import type { Session, SessionOptions } from "./types.ts";

/** Session options with the store that holds the conversation. */
export type StoredSessionOptions = SessionOptions & { readonly store: RolloutStore };

/** What {@link forkSession} takes. */
export interface ForkOptions extends StoredSessionOptions {
  /** The id of the last turn that the copy keeps. By default it keeps all. */
  readonly forkAt?: string;
}

/** Carries on a stored conversation, under any model or provider. `continue` goes on with its unfinished turn. */
export async function resumeSession(id: string, options: StoredSessionOptions): Promise<Session> {
  const { records: stored, writer } = await options.store.open(id);
  try {
    const { records, next, warning } = readRecords(id, stored);
    const journal = new Journal(options.store, { id }, { writer, next });
    return sessionFrom(options, { id, conversation: replay(records), journal, warning });
  } catch (error) {
    await writer.close();
    throw error;
  }
}

/** The records that a fork starts with. It has spent no tokens yet, and never runs a call of its source. */
function copyOf(source: readonly RolloutRecord[], forkAt: string | undefined): RolloutRecord[] {
  const turns = forkAt === undefined ? [] : replay(source).turns;
  const dropped = forkAt === undefined ? undefined : turns[findTurn(turns, forkAt) + 1];
  const conversation = new Conversation();
  const records: RolloutRecord[] = [];
  for (const record of source) {
    if (record.type === "turn" && record.id === dropped?.id) break;
    if (record.type === "session") continue;
    const { usage: _usage, ...copy } = record as RolloutRecord & { usage?: unknown };
    records.push(copy as RolloutRecord);
    conversation.apply(record);
  }
  return conversation.openTurn ? [...records, { type: "end", error: UNFINISHED }] : records;
}

/** Starts a new conversation from a copy of a stored one, which stays as it is and may be open elsewhere. */
export async function forkSession(from: string, options: ForkOptions): Promise<Session> {
  const { records: source, warning } = readRecords(from, await options.store.read(from));
  const records = copyOf(source, options.forkAt);
  const id = newId();
  const journal = new Journal(options.store, { id, cwd: options.cwd, forkedFrom: from });
  const session = sessionFrom(options, { id, conversation: replay(records), journal, warning });
  try {
    await journal.write(records);
  } catch (error) {
    await journal.close();
    throw error;
  }
  return session;
}
