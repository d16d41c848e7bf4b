import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import type { RestoredFiles } from "@windlass/protocol";
import type { RewindResult, WindlassSession } from "@windlass/sdk";
import { formatPath, plural } from "../../text/format.ts";
import { describeRestored } from "../../text/restored-files.ts";
import { shortLine } from "../../text/safe-text.ts";
import { actionNote, withoutNotes } from "../notes.ts";
import { diffBlock } from "../view/diff.ts";
import { notice } from "../view/messages.ts";
import { type Block, gap, hang, prose, stack } from "../view/rows.ts";
import type { CommandContext } from "./context.ts";

const quoted = (prompt: string): string => `"${shortLine(withoutNotes(prompt), 50)}"`;
const touchesFiles = ({ restored, skipped }: RestoredFiles): boolean => restored.length + skipped.length > 0;

function fileRows({ ui, conversation }: CommandContext, files: RestoredFiles): Block {
  const lines = describeRestored(files, conversation.current.session.info.cwd, ui.style);
  return (width) => lines.flatMap((line) => wrapTextWithAnsi(line, width));
}

function report(context: CommandContext, title: string, files: RestoredFiles): void {
  const { style, print } = context.ui;
  print(stack(gap, hang(style.cyan("↶ "), stack(prose(title, style.bold), fileRows(context, files)))));
}

/** Restores the files of the latest turn that has changes left to undo. */
async function undoLatest(session: WindlassSession): Promise<RewindResult | undefined> {
  for (let turns = 1; turns <= session.turns.length; turns++) {
    const result = await session.rewind({ turns, history: false });
    if (touchesFiles(result) || turns === session.turns.length) return result;
  }
  return undefined;
}

/** `/undo`. History stays, so that `/redo` takes all of it back. */
export async function undoTurn(context: CommandContext): Promise<void> {
  const result = await context.wait("Undoing", undoLatest(context.conversation.current.session));
  if (!result || !touchesFiles(result)) {
    return report(context, "This conversation has no changes to undo.", result ?? { restored: [], skipped: [] });
  }
  const turn = quoted(result.turns[0]?.prompt ?? "");
  report(
    context,
    result.restored.length > 0 ? `Undid ${turn}. /redo takes that back.` : `Could not undo ${turn}.`,
    result,
  );
}

/** `/redo`. */
export async function redoTurn(context: CommandContext): Promise<void> {
  const { session, notes } = context.conversation.current;
  const files = await context.wait("Taking back the undo", session.redo());
  const { length } = files.restored;
  if (length > 0) notes.push(actionNote(`I took back my last undo, so its ${plural(length, "file")} changed again.`));
  report(context, length > 0 ? "Took back the last undo." : "Nothing was restored.", files);
}

/** `/rewind`. */
export async function rewindTurns(context: CommandContext): Promise<void> {
  const { ui, conversation } = context;
  const { session } = conversation.current;
  const turns = session.turns.filter(({ prompt }) => prompt !== "");
  if (turns.length === 0) return ui.print(notice(ui.style, "There is no turn to go back to."));
  const turn = await ui.choose({
    title: "Go back to just before which prompt?",
    choices: turns
      .map((value, at) => ({ value, label: `${at + 1}. ${shortLine(withoutNotes(value.prompt), 500)}` }))
      .reverse(),
  });
  if (!turn) return;
  const what = await ui.choose({
    title: `Take back what, from ${quoted(turn.prompt)} on?`,
    choices: [
      { value: { files: true, history: true }, label: "Both", description: "The files and the conversation" },
      { value: { files: true, history: false }, label: "Files", description: "The conversation stays" },
      { value: { files: false, history: true }, label: "Conversation", description: "The files stay as they are" },
    ],
  });
  if (!what) return;
  const result = await context.wait("Going back", session.rewind({ to: turn.id, ...what }));
  const before = `before ${quoted(turn.prompt)}`;
  const files = result.restored.length > 0 ? `The files went back to ${before}.` : "No file was restored.";
  report(context, what.history ? `The conversation went back to ${before}.` : files, result);
  if (what.history) ui.composer.restore([withoutNotes(turn.prompt)]);
}

/** `/diff`. Without snapshots, only each turn's patches are known. */
export async function showDiff(context: CommandContext): Promise<void> {
  const { style, print } = context.ui;
  const { session, diffs } = context.conversation.current;
  const net = await session.diff();
  const shown = (net ? [net.diff] : diffs).filter(Boolean);
  if (!net) print(notice(style, "This session takes no snapshots, so only its patches are shown."));
  else if (shown.length + net.skipped.length === 0)
    print(notice(style, "No file differs from when this conversation began."));
  for (const diff of shown) print(stack(gap, hang("  ", diffBlock(style, diff))));
  if (net?.skipped.length) {
    const lines = net.skipped.map(({ path, reason }) =>
      prose(`Not shown: ${formatPath(path)} (${reason})`, style.yellow),
    );
    print(stack(gap, hang("  ", stack(...lines))));
  }
}
