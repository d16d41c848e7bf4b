// Content travels between clients and workers through the store, in small rollouts beside the conversation's own.
import {
  isWindlassError,
  type RolloutHeader,
  type RolloutRecord,
  type RolloutStore,
  type RolloutWriter,
  type Schema,
  WindlassError,
} from "@windlass/protocol";
import type { TurnInput, TurnLimits } from "@windlass/sdk";

/** What one turn can set. */
export interface TurnOptions extends TurnLimits {
  /** The answer must be JSON that fits this schema. It travels as JSON Schema, so transforms do not run. */
  readonly output?: Schema;
}

/** A prompt, a steering message or the reason for a decision. */
export interface Message {
  readonly input: TurnInput;
  readonly options?: TurnOptions;
}

/** Whether this is a `WindlassError` with one of these codes. */
export function hasCode(error: unknown, ...codes: WindlassError["code"][]): boolean {
  return isWindlassError(error) && codes.includes(error.code);
}

/** Ids become parts of a rollout's id, which `_` separates and the file store limits to 128 characters. */
export function checkId(name: string, id: unknown): string {
  if (typeof id === "string" && /^[A-Za-z\d-]{1,56}$/.test(id)) return id;
  throw new WindlassError("invalid_argument", `${name} must be 1 to 56 letters, digits and hyphens.`);
}

/** The id of the rollout that holds one message, or one turn's events. */
export function sideId(conversationId: string, kind: "message" | "events", id: string): string {
  return `${conversationId}_${kind}_${id}`;
}

/** The header of an empty rollout. */
export function headerOf(id: string, more?: Partial<RolloutHeader>): RolloutHeader {
  return { type: "session", version: 2, id, createdAt: new Date().toISOString(), title: "", ...more };
}

/** Creates a side rollout, or opens it if an earlier attempt has. Its `parentId` keeps it out of lists. */
export async function openSide(
  store: RolloutStore,
  conversationId: string,
  id: string,
): Promise<{ records: readonly unknown[]; writer: RolloutWriter }> {
  const header = headerOf(id, { parentId: `${conversationId}_temporal` });
  try {
    return { records: [header], writer: await store.create(header) };
  } catch (error) {
    return store.open(id).catch((second) => Promise.reject(hasCode(second, "not_found") ? error : second));
  }
}

/** Stores a message. Storing the same one again changes nothing. */
export async function writeMessage(
  store: RolloutStore,
  conversationId: string,
  id: string,
  message: Message,
): Promise<void> {
  const { records, writer } = await openSide(store, conversationId, sideId(conversationId, "message", id));
  try {
    // JSON has no infinity, which is how a limit is lifted.
    const json = JSON.stringify(message, (_, value) => (value === Infinity ? Number.MAX_SAFE_INTEGER : value));
    const earlier = records[1] as { json: string } | undefined;
    if (!earlier) await writer.append([{ seq: 1, type: "message", json } as unknown as RolloutRecord], 1);
    else if (earlier.json !== json) {
      throw new WindlassError("invalid_argument", `The id ${id} has been used for another message.`);
    }
  } finally {
    await writer.close();
  }
}

/** Reads a message. Rejects with `not_found` if there is none. */
export async function readMessage(store: RolloutStore, conversationId: string, id: string): Promise<Message> {
  const records = await store
    .read(sideId(conversationId, "message", id))
    .catch((error) => (hasCode(error, "not_found") ? [] : Promise.reject(error)));
  const stored = records[1] as { json: string } | undefined;
  if (stored) return JSON.parse(stored.json);
  throw new WindlassError("not_found", `Conversation ${conversationId} has no turn or message ${id}.`);
}
