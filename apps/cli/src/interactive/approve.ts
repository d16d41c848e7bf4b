import { setImmediate } from "node:timers/promises";
import type { ApprovalDecision, ApprovalRequest } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import type { ProjectRules } from "@windlass/sdk";
import { plural } from "../text/format.ts";
import type { Ui } from "./ui.ts";
import { approvalView } from "./view/approval.ts";
import { notice, warning } from "./view/messages.ts";

/** The rows that the question and the spinner take from the screen. */
const QUESTION_ROWS = 14;

const YES = { value: "session", label: "Yes", reply: "yes" } as const;
const ONCE = { value: "once", label: "Yes, once", reply: "yes" } as const;
const SESSION = { value: "session", label: "Yes, and allow exactly this for the rest of the session" } as const;

/** Puts a request to the user. Undefined means that they backed out, or that the request was withdrawn. */
export async function askApproval(
  ui: Ui,
  request: ApprovalRequest,
  rules: ProjectRules | undefined,
  signal: AbortSignal,
): Promise<ApprovalDecision | undefined> {
  const { style, print, screen } = ui;
  const prefixes = (await rules?.missing(request)) ?? [];
  const starts = prefixes.map((prefix) => `\`${prefix.join(" ")}\``).join(" or ");
  const always = {
    value: "always",
    label: `Yes, and always allow commands that start with ${starts}`,
    reply: "always",
  } as const;
  const lastsForSession = request.kind === "read" || request.kind === "host";
  // Lets the events that came before the request be printed first.
  await setImmediate();
  const { block, question } = approvalView(style, request);
  const { columns, rows } = screen.terminal;
  const height = block(columns - 1).length;
  const long = height + QUESTION_ROWS > rows ? ` It takes ${plural(height, "row")}: scroll up to read all of it.` : "";
  const decision = await ui.consent<ApprovalDecision | "always">(
    {
      about: block,
      title: question + long,
      choices: [
        ...(lastsForSession ? [YES] : [ONCE, ...(starts ? [always] : []), SESSION]),
        { value: "deny", label: "No", reply: "no" },
      ],
      keys: `↑↓ or y, ${starts && "a, "}n choose · enter confirm · esc interrupt`,
    },
    signal,
  );
  if (decision === "once") print(notice(style, "You allowed it once."));
  if (decision === "session") print(notice(style, "You allowed it for this session."));
  if (decision !== "always") return decision;
  try {
    for (const prefix of prefixes) rules?.allow(prefix);
    print(notice(style, `You allowed ${starts} in this project. /rules takes that back.`));
  } catch (error) {
    print(warning(style, `It is allowed only this once. ${errorMessage(error)}`));
  }
  return "once";
}
