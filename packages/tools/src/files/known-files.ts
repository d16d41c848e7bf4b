import { basename } from "node:path";
import { type HistoryItem, type ToolContext, textOf, WindlassError } from "@windlass/protocol";
import { sha256 } from "@windlass/sandbox/internal/patch";
import { BRIEFING_KEY, shownFile } from "../guidance/shown-file.ts";
import type { FileVersion, Step } from "../patch/step.ts";

/** The lines `[from, to)` of a file that has `total` lines, counted from 0. */
export interface LineRange {
  readonly from: number;
  readonly to: number;
  readonly total: number;
}

interface Knowledge {
  readonly sha256: string;
  /** The parts that were read, in any order. */
  readonly ranges: readonly LineRange[];
  /**
   * The last call of the response that showed the model this file. Once that call has left history, the model no longer
   * knows the text.
   */
  readonly since: HistoryItem | undefined;
  /** The model wrote it, or a script read it, so no result has to reach the model first. */
  readonly immediate: boolean;
}

const WHOLE: LineRange = { from: 0, to: 1, total: 1 };

const latestCall = ({ history }: ToolContext): HistoryItem | undefined =>
  history.findLast((item) => item.type === "tool_call");

function coversAll(ranges: readonly LineRange[]): boolean {
  let reached = 0;
  for (const { from, to, total } of ranges.toSorted((a, b) => a.from - b.from)) {
    if (from > reached) return false;
    reached = Math.max(reached, to);
    if (reached >= total) return true;
  }
  return false;
}

/** Whether an earlier step shows exactly this text as the file's: read whole, printed by a command, or written. */
function isInHistory(path: string, text: string, context: ToolContext): boolean {
  const { history } = context;
  const name = basename(path);
  const calls = new Map<string, string>();
  const earlier = history.slice(0, Math.max(0, history.indexOf(latestCall(context) as HistoryItem)));
  return earlier.some((item) => {
    if (item.type === "message")
      return item.key === BRIEFING_KEY && textOf(item.content).includes(shownFile(name, text));
    if (item.type === "tool_call") calls.set(item.callId, item.input);
    const input = item.type === "tool_result" && !item.isError ? calls.get(item.callId) : undefined;
    if (item.type !== "tool_result" || !input?.includes(name)) return false;
    const shown = textOf(item.content).replaceAll("\r\n", "\n");
    if (shown === text || shown.endsWith(`\nOutput:\n${text}`)) return true;
    return /^(Created|Updated) /.test(shown) && input.includes('"content"') && input.includes(JSON.stringify(text));
  });
}

/** Which files the model knows in their present state, so that a write never replaces text that it has not seen. */
export class KnownFiles {
  readonly #files = new Map<string, Knowledge>();

  noteRead({ path, bytes }: FileVersion, range: LineRange, context: ToolContext): void {
    const digest = sha256(bytes);
    const earlier = this.#remembered(path, digest, context);
    if (earlier && coversAll(earlier.ranges)) return;
    const ranges = [...(earlier?.ranges ?? []), range];
    this.#files.set(path, { sha256: digest, ranges, since: latestCall(context), immediate: !!context.parentCallId });
  }

  /** The model knows a file that it has made, and one that it knew before it changed it. */
  noteEdit({ before, after }: Step, context: ToolContext): void {
    const earlier =
      before && this.#files.has(before.path) && this.#remembered(before.path, sha256(before.bytes), context);
    if (before) this.#files.delete(before.path);
    if (!after) return;
    const known = { sha256: sha256(after.bytes), ranges: [WHOLE], since: latestCall(context), immediate: true };
    if (!before?.bytes.length) this.#files.set(after.path, known);
    else if (earlier && coversAll(earlier.ranges)) this.#files.set(after.path, { ...earlier, sha256: known.sha256 });
    else if (isInHistory(before.path, before.bytes.toString(), context)) this.#files.set(after.path, known);
  }

  /** Throws unless the model has read this version of a file, whose text is `text`. */
  checkRead(name: string, { path, bytes }: FileVersion, text: string, context: ToolContext): void {
    const digest = sha256(bytes);
    const known = this.#remembered(path, digest, context);
    // A read in the same response as the write has not reached the model yet.
    const arrived = known && (known.immediate || known.since === undefined || known.since !== latestCall(context));
    if (arrived && coversAll(known.ranges)) return;
    if (isInHistory(path, text, context)) {
      this.#files.set(path, { sha256: digest, ranges: [WHOLE], since: latestCall(context), immediate: true });
      return;
    }
    const changed = (this.#files.get(path)?.sha256 ?? digest) !== digest;
    const why = changed
      ? "has changed since you read it"
      : `exists, and you have not read ${arrived ? "all of it" : "it"}`;
    throw new WindlassError("invalid_argument", `${name} ${why}, so it was not replaced.`, {
      hint: "Read it with read_file first, or change a part of it with edit_file.",
    });
  }

  #remembered(path: string, digest: string, { history }: ToolContext): Knowledge | undefined {
    const known = this.#files.get(path);
    return known?.sha256 === digest && (!known.since || history.includes(known.since)) ? known : undefined;
  }
}
