import type { RolloutRecord, RolloutStore } from "@windlass/protocol";
import { Conversation } from "../history/conversation.ts";
import { Journal } from "../rollout/journal.ts";
import { restore } from "../rollout/restore.ts";
import { sessionFrom } from "./session.ts";
import { newSessionId } from "./session-id.ts";
import type { Session, SessionOptions } from "./types.ts";

/** Session options with the store that holds the conversation. */
export type StoredSessionOptions = SessionOptions & { readonly store: RolloutStore };

/** Carries on a stored conversation, under any model or provider. A call that has no result is not run again. */
export async function resumeSession(id: string, options: StoredSessionOptions): Promise<Session> {
  const { records, writer } = await options.store.open(id);
  try {
    return sessionFrom(options, { id, ...restore(id, records), journal: new Journal(options.store, { id }, writer) });
  } catch (error) {
    await writer.close();
    throw error;
  }
}

/** Starts a new conversation from a copy of a stored one, which stays as it is and may be open elsewhere. */
export async function forkSession(from: string, options: StoredSessionOptions): Promise<Session> {
  const { conversation: source, warning } = restore(from, await options.store.read(from));
  const id = newSessionId();
  const records: RolloutRecord[] = [...(source.setup ? [source.setup] : []), { type: "items", items: source.items }];
  const conversation = new Conversation();
  for (const record of records) conversation.apply(record);
  const journal = new Journal(options.store, { id, cwd: options.cwd, forkedFrom: from });
  const session = sessionFrom(options, { id, conversation, journal, warning });
  try {
    await journal.write(records);
  } catch (error) {
    await journal.close();
    throw error;
  }
  return session;
}
