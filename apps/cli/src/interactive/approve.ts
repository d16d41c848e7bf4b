import { setImmediate } from "node:timers/promises";
import type { ApprovalDecision, ApprovalRequest } from "@windlass/protocol";
import { plural } from "../text/format.ts";
import type { Ui } from "./ui.ts";
import { approvalView } from "./view/approval.ts";
import { notice } from "./view/messages.ts";

/** The rows that the question and the spinner take from the screen. */
const QUESTION_ROWS = 13;

/** Puts a request to the user. Undefined means that they backed out, or that the request was withdrawn. */
export async function askApproval(
  ui: Ui,
  request: ApprovalRequest,
  signal: AbortSignal,
): Promise<ApprovalDecision | undefined> {
  const { style, print, screen } = ui;
  // Lets the events that came before the request be printed first.
  await setImmediate();
  const { block, question } = approvalView(style, request);
  const { columns, rows } = screen.terminal;
  const height = block(columns - 1).length;
  const long = height + QUESTION_ROWS > rows ? ` It takes ${plural(height, "row")}: scroll up to read all of it.` : "";
  const decision = await ui.consent<ApprovalDecision>(
    {
      about: block,
      title: question + long,
      choices: [
        { value: "once", label: "Yes, once", reply: "yes" },
        { value: "session", label: "Yes, and allow exactly this for the rest of the session" },
        { value: "deny", label: "No", reply: "no" },
      ],
      keys: "↑↓ or y, n choose · enter confirm · esc interrupt",
    },
    signal,
  );
  if (decision === "once") print(notice(style, "You allowed it once."));
  if (decision === "session") print(notice(style, "You allowed it for this session."));
  return decision;
}
