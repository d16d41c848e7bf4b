import { setImmediate } from "node:timers/promises";
import type { SessionUpdate } from "@agentclientprotocol/sdk";

function textOf(update: SessionUpdate | undefined): { text: string } | undefined {
  const isChunk = update?.sessionUpdate === "agent_message_chunk" || update?.sessionUpdate === "agent_thought_chunk";
  return isChunk && update.content.type === "text" ? update.content : undefined;
}

/**
 * Sends a session's updates in order. Those that wait their turn are merged where the editor would see the same, so a
 * fast model or a slow editor costs fewer messages, and the turn never waits.
 */
export class Outbox {
  readonly #send: (update: SessionUpdate) => Promise<void>;
  #waiting: SessionUpdate[] = [];
  #sent = Promise.resolve();

  /** `send` must not reject. */
  constructor(send: (update: SessionUpdate) => Promise<void>) {
    this.#send = send;
  }

  push(update: SessionUpdate): void {
    const last = this.#waiting.at(-1);
    if (!last) this.#sent = this.#sent.then(() => this.#drain());
    if (last?.sessionUpdate === update.sessionUpdate) {
      const [earlier, later] = [textOf(last), textOf(update)];
      if (earlier && later) {
        earlier.text += later.text;
        return;
      }
      if ("toolCallId" in last && "toolCallId" in update && last.toolCallId === update.toolCallId) {
        Object.assign(last, update);
        return;
      }
    }
    this.#waiting.push(update);
  }

  /** Settles once all that has been pushed is sent. */
  flushed(): Promise<void> {
    return this.#sent;
  }

  async #drain(): Promise<void> {
    await setImmediate();
    for (const update of this.#waiting.splice(0)) await this.#send(update);
  }
}
