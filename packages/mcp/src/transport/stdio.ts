import { setImmediate } from "node:timers/promises";
import { serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { planLaunch } from "./launch.ts";
import { FLOODED, type Link, MAX_REPLY_LENGTH, type OnLost, type ServerSetup } from "./link.ts";
import { createMessageReader } from "./message-reader.ts";
import { startGroup } from "./process-group.ts";

const STDERR_KEPT = 800;

/**
 * Starts a stdio server. The client library's own transport would read `process.env`, search the workspace for the
 * command and leave the server's children running.
 */
export function stdioLink(command: string, setup: ServerSetup, onLost: OnLost): Link {
  const { child, ended, stop } = startGroup(planLaunch(command, setup), setup.config.args ?? []);
  const maskStderr = setup.secrets.stream();
  let stderr = "";
  let unanswered = 0;
  let sinceAnswer = 0;

  // A write fails when the server has ended, and `ended` says how.
  child.stdin.on("error", () => {});
  child.stderr.setEncoding("utf8").on("data", (piece: string) => {
    stderr = (stderr + maskStderr.push(piece)).slice(-STDERR_KEPT);
  });

  async function read(): Promise<void> {
    const messagesIn = createMessageReader();
    for await (const piece of child.stdout.setEncoding("utf8") as AsyncIterable<string>) {
      sinceAnswer += piece.length;
      if (sinceAnswer > MAX_REPLY_LENGTH) return onLost(FLOODED);
      for (const message of messagesIn(piece)) {
        if (!("method" in message) && unanswered > 0) {
          unanswered--;
          sinceAnswer = 0;
        }
        transport.onmessage?.(message);
        // The client handles a notification a moment later, and drops progress once it has the answer.
        await Promise.resolve();
      }
      await setImmediate();
    }
  }

  const transport: Transport = {
    async start() {
      void Promise.allSettled([read()]).then(async () => onLost(await ended));
    },
    async send(message) {
      if ("method" in message && "id" in message) unanswered++;
      child.stdin.write(serializeMessage(message));
    },
    async close() {
      transport.onclose?.();
    },
  };
  return { transport, stderr: () => stderr, close: stop };
}
