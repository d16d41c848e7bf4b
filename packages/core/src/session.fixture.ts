import { defineTool, type HistoryItem, type TurnEvent, textOf } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { onTestFinished } from "vitest";
import * as z from "zod";
import { createSession, type SessionOptions } from "./index.ts";
import { createScriptedClient } from "./testing/index.ts";

/** A session on a scripted model, closed when the test ends. */
export function scripted(script: Parameters<typeof createScriptedClient>[0], options: Partial<SessionOptions> = {}) {
  const client = createScriptedClient(script);
  const session = createSession({ client, model: testModel(), ...options });
  onTestFinished(() => session.close());
  return { client, session };
}

export async function eventsOf(turn: AsyncIterable<TurnEvent>) {
  const events: TurnEvent[] = [];
  for await (const event of turn) events.push(event);
  return events;
}

export function ofType<T extends TurnEvent["type"]>(events: TurnEvent[], type: T) {
  return events.filter((event) => event.type === type) as Extract<TurnEvent, { type: T }>[];
}

/** A tool that takes any arguments. */
export function tool(name: string, execute: Parameters<typeof defineTool>[0]["execute"], extra = {}) {
  return defineTool({ name, description: `The ${name} tool`, parameters: z.looseObject({}), execute, ...extra });
}

export const call = (name: string, input: unknown = {}) => ({ calls: [{ name, input }] });

/** The text of each item. */
export function texts(items: readonly HistoryItem[] = []) {
  return items.map((item) =>
    "content" in item ? textOf(item.content) : item.type === "tool_call" ? item.input : item.type,
  );
}

export function results(items: readonly HistoryItem[]) {
  return texts(items.filter((item) => item.type === "tool_result"));
}

/** A promise that the test settles. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export function aborted(signal: AbortSignal) {
  return new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}
