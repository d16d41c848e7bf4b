import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import {
  createSecretMask,
  type ErrorInfo,
  type HistoryItem,
  type ModelClient,
  type ModelEvent,
  type ProviderCapabilities,
  WindlassError,
} from "@windlass/protocol";
import { abortError, errorMessage, toWindlassError } from "@windlass/protocol/internal";
import { adaptClient } from "../client/adapt-client.ts";
import { type Exchange, RECORDING_VERSION, type RecordingHeader, sharedItems, toolNames } from "./recording-format.ts";

/** Where and how to record. */
export interface RecordingOptions {
  /** An earlier recording there is replaced at the first request. Any other file is refused. */
  readonly file: string;
  /** Values to mask. The key never reaches a `ModelClient`'s requests, so this is a second line of defence. */
  readonly secrets?: readonly string[] | (() => readonly string[]);
  /** Stored so that a replay plans the same tools. */
  readonly capabilities?: ProviderCapabilities;
}

function holdsOtherData(file: string): boolean {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return false;
  return !readFileSync(file).subarray(0, 32).includes('{"type":"recording"');
}

/** Wraps a client so that each exchange is appended to a file that {@link openReplay} can play. */
export function createRecordingClient(client: ModelClient, options: RecordingOptions): ModelClient {
  const { file, capabilities } = options;
  const secrets = createSecretMask(options.secrets ?? []);
  const adapted = adaptClient(client, { capabilities });
  let previous: readonly HistoryItem[] | undefined;

  function write(line: RecordingHeader | Exchange): void {
    const text = `${JSON.stringify(secrets.json(line))}\n`;
    try {
      if (line.type === "recording") {
        if (holdsOtherData(file)) throw new Error("the file exists, and is not a recording");
        mkdirSync(dirname(file), { recursive: true });
      }
      (line.type === "recording" ? writeFileSync : appendFileSync)(file, text, { mode: 0o600 });
    } catch (cause) {
      throw new WindlassError("storage", `Could not write the recording ${file}: ${errorMessage(cause)}`, { cause });
    }
  }

  return {
    adapted: true,
    async *stream(request, signal) {
      const { model, input } = request;
      if (!previous) write({ type: "recording", version: RECORDING_VERSION, model, capabilities });
      previous ??= [];
      const events: ModelEvent[] = [];
      let written = false;
      const finish = (error?: ErrorInfo): void => {
        if (written) return;
        written = true;
        // Exchanges can end in another order than they began, and each builds on the line before it.
        const kept = sharedItems(input, previous ?? []);
        write({
          type: "exchange",
          model: model.slug,
          tools: toolNames(request),
          kept,
          added: input.slice(kept),
          events,
          error,
        });
        previous = input;
      };
      try {
        for await (const event of adapted.stream(request, signal)) {
          events.push(event);
          yield event;
        }
      } catch (error) {
        finish(toWindlassError(error).toJSON());
        throw error;
      } finally {
        finish(signal.aborted ? abortError(signal).toJSON() : undefined);
      }
    },
  };
}
