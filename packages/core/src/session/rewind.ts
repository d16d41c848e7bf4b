import { WindlassError } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import { notice } from "../history/messages.ts";
import type { Checkpoint, PastTurn } from "../history/turn-state.ts";
import type { SessionState } from "./session-state.ts";
import type { RewindOptions, RewindResult, TurnSummary } from "./types.ts";

/** How many restored files the model is told of by name. */
const NAMED_FILES = 50;

/** A turn as hosts see it. */
export function summaryOf({ id, prompt, status, error }: PastTurn): TurnSummary {
  return { id, prompt, status, ...(error && { error }) };
}

/** The position of the turn with this id. */
export function findTurn(turns: readonly PastTurn[], id: string): number {
  const at = turns.findIndex((turn) => turn.id === id);
  if (at !== -1) return at;
  throw new WindlassError("not_found", `The conversation has no turn ${JSON.stringify(id)}.`, {
    hint: "session.turns lists its turns.",
  });
}

function firstTurn(turns: readonly PastTurn[], { to, turns: given }: RewindOptions): number {
  if (to !== undefined) {
    if (given === undefined) return findTurn(turns, to);
    throw new WindlassError("invalid_argument", "A rewind takes `turns` or `to`, not both.");
  }
  const count = given ?? 1;
  if (Number.isInteger(count) && count > 0 && count <= turns.length) return turns.length - count;
  throw new WindlassError("invalid_argument", `Cannot rewind ${count} turn(s): the conversation has ${turns.length}.`);
}

async function checkpointAt(state: SessionState, at: number): Promise<Checkpoint> {
  const { id, before } = state.conversation.turns[at] as PastTurn;
  const found = before ?? (await state.readPast())?.conversation.turns.find((turn) => turn.id === id)?.before;
  if (found) return found;
  throw new WindlassError("invalid_argument", "Without a store, only the history of recent turns can be rewound.");
}

/** Takes the latest turns back: first their files, through the toolkits, and then their history. */
export async function rewind(state: SessionState, options: RewindOptions): Promise<RewindResult> {
  await state.reopen();
  const { conversation } = state;
  const at = firstTurn(conversation.turns, options);
  const before = options.history === false ? undefined : await checkpointAt(state, at);
  const turns = conversation.turns.slice(at).map(summaryOf);
  const turnIds = turns.map((turn) => turn.id);
  const reports = [];
  try {
    for (const toolkit of options.files === false ? [] : (state.options.toolkits ?? [])) {
      if (toolkit.rewind) reports.push(await toolkit.rewind({ sessionId: state.id, turnIds }));
    }
  } catch (error) {
    throw toWindlassError(error, "tool_failed");
  }
  const restored = reports.flatMap((report) => report.restored);
  if (before) {
    const setup = before.setup ? [before.setup] : [];
    await state.commit(
      { type: "rewind", to: turnIds[0] as string, items: before.items.slice(0, before.length) },
      ...setup,
    );
  } else if (restored.length > 0) {
    const names = restored.slice(0, NAMED_FILES).join(", ") + (restored.length > NAMED_FILES ? ", and more" : "");
    const item = notice(`The user has undone the changes that the last ${turns.length} turn(s) made to: ${names}.`);
    await state.commit(conversation.openTurn ? { type: "queued", item } : { type: "items", items: [item] });
  }
  const notes = reports.flatMap((report) => report.notes ?? []);
  return { turns, restored, skipped: reports.flatMap((report) => report.skipped), ...(notes.length > 0 && { notes }) };
}
