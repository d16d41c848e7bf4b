import { readFile } from "node:fs/promises";
import {
  type HistoryItem,
  historyItemSchema,
  type ModelInfo,
  type ModelRequest,
  modelInfoSchema,
  type ProviderCapabilities,
  qualifiedName,
  textOf,
  WindlassError,
} from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import * as z from "zod";
import { readLines } from "../rollout/read-lines.ts";
import { type Exchange, RECORDING_VERSION, type RecordingHeader, sharedItems, toolNames } from "./recording-format.ts";
import { createScriptedClient, type ScriptedClient } from "./scripted-client.ts";

/** A recording, ready to play. */
export interface Replay {
  readonly client: ScriptedClient;
  readonly model: ModelInfo;
  readonly capabilities?: ProviderCapabilities;
}

/** How a replay is compared with its recording. */
export interface ReplayOptions {
  /** Removes what differs from run to run in a tool's result, beyond the timings and ids of Windlass's own tools. */
  readonly normalise?: (text: string) => string;
}

const VOLATILE =
  /^(Chunk ID:|Wall time:?|Original token count:|Process running with session ID) .*$|"(chunk_id|wall_time_seconds)": ?[^,}]+/gm;
const CUT = /…\d+ (?:tokens|chars) truncated…/;
const SHOWN = 80;

function gist(item: HistoryItem | undefined, normalise: (text: string) => string): string {
  if (!item) return "nothing";
  switch (item.type) {
    case "tool_call":
      return `a call to ${qualifiedName(item)}: ${item.input}`;
    case "tool_result":
      return `the result of ${item.callId}: ${normalise(textOf(item.content, "\n").replace(VOLATILE, ""))}`;
    case "message":
    case "assistant_message":
      return `a ${item.type === "message" ? item.role : "model"} message: ${textOf(item.content, "\n")}`;
    default:
      return item.type;
  }
}

/**
 * Context holds the date and the folder, which a replay is free to change. Notices follow from its size, or from a
 * cancellation that a replay does not have to repeat.
 */
function compared(items: readonly HistoryItem[]): HistoryItem[] {
  return items.filter((item) => item.type !== "message" || (item.source !== "context" && item.source !== "notice"));
}

/** Whether two texts differ only in how much was cut from their middle, which depends on the size of the context. */
function differInCut(a: string, b: string): boolean {
  const [first, second] = [a.split(CUT), b.split(CUT)];
  if (first.length === 1 || second.length === 1) return false;
  const [headA = "", headB = "", tailA = "", tailB = ""] = [first[0], second[0], first.at(-1), second.at(-1)];
  return (headA.startsWith(headB) || headB.startsWith(headA)) && (tailA.endsWith(tailB) || tailB.endsWith(tailA));
}

function departure(step: number, where: string, recorded: string, sent: string): WindlassError {
  let at = 0;
  while (recorded[at] === sent[at]) at++;
  const from = Math.max(0, at - SHOWN);
  const excerpt = (text: string): string => JSON.stringify((from > 0 ? "…" : "") + text.slice(from, at + SHOWN));
  return new WindlassError(
    "replay_mismatch",
    `Request ${step} departs from the recording at ${where}.\n  recorded: ${excerpt(recorded)}\n  now:      ${excerpt(sent)}`,
    { hint: "Start from the same prompt and files, or record the run again." },
  );
}

async function load(file: string): Promise<{ header: RecordingHeader; exchanges: Exchange[] }> {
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
  return { header: first as RecordingHeader, exchanges: rest as Exchange[] };
}

/** Opens a recording. Its client checks each request against the recorded one, and says where they part. */
export async function openReplay(file: string, options: ReplayOptions = {}): Promise<Replay> {
  const { normalise = (text: string): string => text } = options;
  const { header, exchanges } = await load(file);
  let recorded: readonly HistoryItem[] = [];
  let previous: readonly HistoryItem[] = [];

  function check(request: ModelRequest, exchange: Exchange, step: number): void {
    const expect = (where: string, then: string, now: string): void => {
      if (then !== now && !differInCut(then, now)) throw departure(step, where, then, now);
    };
    expect("the model", exchange.model, request.model.slug);
    expect("the tools", exchange.tools.join(", "), toolNames(request).join(", "));
    const checked = compared(recorded.slice(0, exchange.kept)).length;
    recorded = [...recorded.slice(0, exchange.kept), ...exchange.added];
    const [then, now] = [compared(recorded), compared(request.input)];
    for (let at = Math.min(checked, sharedItems(now, previous)); at < Math.max(then.length, now.length); at++) {
      expect(`item ${at + 1}`, gist(then[at], normalise), gist(now[at], normalise));
    }
    previous = now;
  }

  const scripted = createScriptedClient(
    exchanges.map((exchange, at) => (request) => {
      check(request, exchange, at + 1);
      return exchange.events;
    }),
  );
  const client: ScriptedClient = {
    ...scripted,
    async *stream(request, signal) {
      const error = exchanges[scripted.requests.length]?.error;
      yield* scripted.stream(request, signal);
      if (error) throw new WindlassError(error.code, error.message, error);
    },
  };
  return { client, model: header.model, capabilities: header.capabilities };
}
