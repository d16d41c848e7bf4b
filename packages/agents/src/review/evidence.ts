import { type ApprovalRequest, type HistoryItem, qualifiedName, textOf, truncateMiddle } from "@windlass/protocol";

/** The most tokens for one entry, and for all entries of a kind. The latest entries are kept. */
const BUDGETS = { user: { each: 2000, all: 10_000 }, other: { each: 1000, all: 10_000 } };
const BYTES_PER_TOKEN = 4;

interface Entry {
  readonly from: string;
  readonly text: string;
}

/** Only what the user typed is labelled as the user's. A subagent's report, for one, is a notice. */
function entryOf(item: HistoryItem): Entry | undefined {
  switch (item.type) {
    case "message": {
      if (item.source === "context") return undefined;
      const isUsers = item.role === "user" && !item.source;
      return { from: isUsers ? "user" : (item.source ?? "notice"), text: textOf(item.content, "\n") };
    }
    case "assistant_message":
      return { from: "assistant", text: textOf(item.content) };
    case "tool_call":
      return { from: `tool ${qualifiedName(item)} call`, text: item.input };
    case "tool_result":
      return { from: "tool result", text: textOf(item.content, "\n") };
    default:
      return undefined;
  }
}

/** One line of JSON for each entry, so that no text in one can pass for another entry or for a section's end. */
function transcript(items: readonly HistoryItem[], scale: number): string {
  const left = { user: BUDGETS.user.all * scale, other: BUDGETS.other.all * scale };
  const lines: string[] = [];
  let omitted = 0;
  for (const item of items.toReversed()) {
    const entry = entryOf(item);
    if (!entry) continue;
    const kind = entry.from === "user" ? "user" : "other";
    if (left[kind] <= 0) {
      omitted++;
      continue;
    }
    const text = truncateMiddle(entry.text, { mode: "tokens", limit: Math.ceil(BUDGETS[kind].each * scale) });
    const line = JSON.stringify({ from: entry.from, text });
    left[kind] -= line.length / BYTES_PER_TOKEN;
    lines.push(line);
  }
  if (omitted > 0) lines.push(`(${omitted} earlier entries are left out.)`);
  return lines.reverse().join("\n");
}

function section(name: string, text: string): string {
  return `>>> ${name} START\n${text}\n>>> ${name} END`;
}

/** What the reviewer is shown. The request is never cut, since what is approved must be what was read. */
export function evidence(
  items: readonly HistoryItem[],
  request: ApprovalRequest,
  { isDelta, window }: { readonly isDelta: boolean; readonly window: number },
): string {
  // The transcript takes at most a third of a small window.
  const scale = Math.min(1, window / 3 / (BUDGETS.user.all + BUDGETS.other.all));
  return [
    section(isDelta ? "TRANSCRIPT DELTA" : "TRANSCRIPT", transcript(items, scale)),
    section("APPROVAL REQUEST", JSON.stringify(request, null, 2)),
  ].join("\n\n");
}
