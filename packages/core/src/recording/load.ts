import { readFile } from "node:fs/promises";
import { historyItemSchema, type ModelEvent, modelInfoSchema, textOf, WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import * as z from "zod";
import { splitThinking } from "../repairs/response.ts";
import { readLines } from "../rollout/read-lines.ts";
import { isRefusal } from "./compare.ts";
import { type Exchange, RECORDING_VERSION, type RecordingHeader } from "./recording-format.ts";

/**
 * Version 1 was recorded without repairs. A call that was refused then must not run now, because the model's next
 * call corrects it. A message that held only reasoning in think tags is no longer a message.
 */
function fromVersion1(exchange: Exchange, next: Exchange | undefined): Exchange {
  const refused = next?.added.flatMap((item) => (item.type === "tool_result" && isRefusal(item) ? item.callId : []));
  const events = exchange.events.map((event): ModelEvent => {
    if (event.type !== "item" || event.item.type !== "tool_call" || !refused?.includes(event.item.callId)) return event;
    return { type: "item", item: { ...event.item, kind: "function", input: '"Refused in the recorded run"' } };
  });
  const added = exchange.added.map((item) =>
    item.type === "assistant_message" && splitThinking(textOf(item.content))?.answer === ""
      ? ({ type: "reasoning", summary: [], raw: [] } as const)
      : item,
  );
  return { ...exchange, events, added };
}

/** Reads a recording of any released version. */
export async function loadRecording(file: string): Promise<{ header: RecordingHeader; exchanges: Exchange[] }> {
  const fail = (why: string, cause?: unknown): never => {
    throw new WindlassError("invalid_argument", `Cannot replay ${file}: ${why}`, { cause });
  };
  const [first, ...rest] = readLines(await readFile(file).catch((cause) => fail(errorMessage(cause), cause))).values;
  const header = z.object({ type: z.literal("recording"), version: z.int(), model: modelInfoSchema }).safeParse(first);
  if (!header.success) return fail("it is not a Windlass recording.");
  if (header.data.version > RECORDING_VERSION) return fail("a newer release of Windlass recorded it.");
  const exchange = z.object({
    model: z.string(),
    tools: z.array(z.string()),
    kept: z.int(),
    added: z.array(historyItemSchema),
    events: z.array(z.object({ type: z.string(), item: historyItemSchema.optional() })),
  });
  const damaged = rest.findIndex((line) => !exchange.safeParse(line).success);
  if (damaged !== -1) fail(`exchange ${damaged + 1} is damaged.`);
  const exchanges = rest as Exchange[];
  return {
    // The parsed model has defaults for the fields that were added since.
    header: { ...(first as RecordingHeader), model: { ...(first as RecordingHeader).model, ...header.data.model } },
    exchanges: header.data.version === 1 ? exchanges.map((one, at) => fromVersion1(one, exchanges[at + 1])) : exchanges,
  };
}
