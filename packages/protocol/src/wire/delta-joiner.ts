import { defined } from "../json.ts";
import type { ModelEvent } from "../model/model-client.ts";

/** A run of streamed text: a message's text, a refusal, reasoning of either kind, or a call's input. */
export interface TextRun {
  readonly kind: "text" | "refusal" | "summary" | "raw" | "input";
  /** The `index` of its deltas. */
  readonly index: number;
  /** The tool's name, for a call's input. */
  name?: string;
  text: string;
}

type Delta = ModelEvent & { text: string };

function deltaEvent({ kind, index, name }: TextRun, text: string): Delta {
  if (kind === "input") return defined({ type: "tool.input.delta", text, index, name });
  if (kind === "summary" || kind === "raw") return { type: "reasoning.delta", text, index, kind };
  return { type: "text.delta", text, index };
}

/** Collects streamed text, and makes one delta event of the pieces that arrive together. */
export class DeltaJoiner {
  #latest: { run: TextRun; before: string; event: Delta } | undefined;

  /** Adds a piece to a run. It joins the last event of `out` if that is a delta of the same run. */
  add(run: TextRun, piece: string, out: ModelEvent[]): void {
    if (piece === "") return;
    if (this.#latest?.run === run && this.#latest.event === out[out.length - 1]) {
      this.#latest.event.text += piece;
    } else {
      this.close();
      this.#latest = { run, before: run.text, event: deltaEvent(run, piece) };
      out.push(this.#latest.event);
    }
    run.text = this.#latest.before + this.#latest.event.text;
  }

  /** Makes the next piece start a new event. */
  close(): void {
    // Matching a pattern makes V8 flatten the joined string. Otherwise it would keep every piece alive through each
    // garbage collection.
    if (this.#latest) /^/.test(this.#latest.event.text);
    this.#latest = undefined;
  }
}
