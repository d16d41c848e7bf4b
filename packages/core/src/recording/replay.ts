import {
  type HistoryItem,
  type ModelInfo,
  type ModelRequest,
  type ProviderCapabilities,
  qualifiedName,
  textOf,
  WindlassError,
} from "@windlass/protocol";
import { createScriptedClient, type ScriptedClient } from "../testing/scripted-client.ts";
import { compared, expectSame, gist } from "./compare.ts";
import { loadRecording } from "./load.ts";
import { type Exchange, sharedItems, toolNames } from "./recording-format.ts";

/** A recording, ready to play. */
export interface Replay {
  readonly client: ScriptedClient;
  readonly model: ModelInfo;
  readonly capabilities?: ProviderCapabilities;
}

/** How a replay is compared with its recording. */
export interface ReplayOptions {
  /**
   * Removes what differs from run to run in a tool's result. The timings and ids of Windlass's own tools are removed
   * already.
   */
  readonly normalise?: (text: string) => string;
}

function calledTools({ events }: Exchange): string[] {
  return events.flatMap((event) =>
    event.type === "item" && event.item.type === "tool_call" ? qualifiedName(event.item) : [],
  );
}

/** The results of a step that was cancelled while its tools ran. They depend on the moment of the cancellation. */
function interruptedResults({ added }: Exchange): HistoryItem[] {
  const stop = added.findIndex(
    (item) => item.type === "message" && item.source === "notice" && textOf(item.content).startsWith("<turn_aborted>"),
  );
  return added.slice(0, Math.max(0, stop)).filter((item) => item.type === "tool_result");
}

/** Opens a recording. Its client checks each request against the recorded one, and says where they part. */
export async function openReplay(file: string, options: ReplayOptions = {}): Promise<Replay> {
  const { normalise = (text: string): string => text } = options;
  const { header, exchanges } = await loadRecording(file);
  const interrupted = new Set(exchanges.flatMap(interruptedResults));
  let recorded: readonly HistoryItem[] = [];
  let previous: readonly HistoryItem[] = [];

  function check(request: ModelRequest, exchange: Exchange, step: number): void {
    expectSame(step, "the model", exchange.model, request.model.slug);
    // Tools that the model did not use may come and go, as Windlass's own do between releases.
    const used = calledTools(exchange).filter((name) => exchange.tools.includes(name));
    const offered = toolNames(request);
    expectSame(step, "the tools", used.join(", "), used.filter((name) => offered.includes(name)).join(", "));

    const checked = compared(recorded.slice(0, exchange.kept)).length;
    recorded = [...recorded.slice(0, exchange.kept), ...exchange.added];
    const [then, now] = [compared(recorded), compared(request.input)];
    // In version 1, the request for a summary held only a part of the history.
    if (header.version === 1 && request.toolChoice === "none") return;
    for (let at = Math.min(checked, sharedItems(now, previous)); at < Math.max(then.length, now.length); at++) {
      if (now[at]?.type === "tool_result" && interrupted.has(then[at] as HistoryItem)) continue;
      expectSame(step, `item ${at + 1}`, gist(then, at, normalise), gist(now, at, normalise));
    }
    previous = now;
  }

  /** Whether this request goes on with a turn that, in the recording, was stopped while its tools ran. */
  function outlivesTurn({ input }: ModelRequest, played: number): boolean {
    const [last, next] = [exchanges[played - 1], exchanges[played]];
    const stopped = next
      ? interruptedResults(next).length > 0 && compared(next.added).at(-1)?.type === "message"
      : last !== undefined && !last.error && calledTools(last).length > 0;
    return stopped && compared(input).at(-1)?.type === "tool_result";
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
      const played = scripted.requests.length;
      if (outlivesTurn(request, played)) {
        throw new WindlassError("cancelled", "The recorded turn was stopped here, while its tools ran.");
      }
      const error = exchanges[played]?.error;
      yield* scripted.stream(request, signal);
      if (error) throw new WindlassError(error.code, error.message, error);
    },
  };
  return { client, model: header.model, capabilities: header.capabilities };
}
