import type {
  ErrorInfo,
  HistoryItem,
  ModelEvent,
  ModelInfo,
  ModelRequest,
  ProviderCapabilities,
} from "@windlass/protocol";
import { specName } from "@windlass/protocol/internal";

/** The format that this release writes. */
export const RECORDING_VERSION = 2;

/** The first line of a recording. */
export interface RecordingHeader {
  readonly type: "recording";
  readonly version: number;
  readonly model: ModelInfo;
  readonly capabilities?: ProviderCapabilities;
}

/** One request and what came back. The request's input is the first `kept` items of the one before, then `added`. */
export interface Exchange {
  readonly type: "exchange";
  readonly model: string;
  readonly tools: readonly string[];
  readonly kept: number;
  readonly added: readonly HistoryItem[];
  readonly events: readonly ModelEvent[];
  readonly error?: ErrorInfo;
}

/** The names of a request's tools. */
export function toolNames({ tools }: ModelRequest): string[] {
  return tools.map(specName);
}

/** How many items two inputs share at their start. */
export function sharedItems(a: readonly HistoryItem[], b: readonly HistoryItem[]): number {
  const differs = a.findIndex((item, at) => item !== b[at]);
  return differs === -1 ? a.length : differs;
}
