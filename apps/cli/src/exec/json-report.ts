import { DisplayReducer } from "../display/reducer.ts";
import type { Io } from "../io/io.ts";
import { describeDenial, describeError } from "../text/notices.ts";
import { safeJson } from "../text/safe-text.ts";
import { createEventMapper } from "./event-mapper.ts";
import type { JsonEvent } from "./json-events.ts";
import type { Report } from "./report.ts";

/** `exec --json`: events on stdout, and on stderr only what someone who watches the run must know. */
export function createJsonReport(io: Io, deltas: boolean): Report {
  const { stdout, stderr } = io;
  const mapper = createEventMapper({ deltas });
  let reducer: DisplayReducer | undefined;
  const print = (events: readonly JsonEvent[]): void =>
    stdout.write(events.map((event) => `${safeJson(event)}\n`).join(""));
  return {
    start(session, _prompt, reasoning) {
      reducer = new DisplayReducer(reasoning);
      print([{ type: "thread.started", thread_id: session.id }]);
    },
    event(event) {
      const update = reducer?.reduce(event);
      if (!update) return;
      if (
        update.type === "call" &&
        update.change === "approval" &&
        update.call.approval === "denied" &&
        !update.call.review
      ) {
        stderr.write(describeDenial(update.call.approvalReason, stderr.style));
      }
      print(mapper.map(update));
    },
    end(outcome) {
      print(mapper.end(outcome));
      if (outcome.error && !io.isBroken) stderr.write(describeError(outcome.error, stderr.style));
    },
  };
}
