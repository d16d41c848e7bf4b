import type { ApprovalRequest } from "@windlass/protocol";
import { describeRequest, spell } from "../../display/approvals.ts";
import type { Style } from "../../text/color.ts";
import { diffBlock } from "./diff.ts";
import { type Block, breakLine, expandTabs, gap, hang, prose, stack } from "./rows.ts";

/** Every character of a text. `↪` tells a row that the width broke from a line that the text ends. */
function exact(style: Style, mark: string, text: string): Block {
  const lines = expandTabs(spell(text)).split("\n");
  return (width) =>
    lines.flatMap((line, index) =>
      hang(index === 0 ? style.dim(mark) : "  ", (room) => breakLine(line, room), style.dim("↪ "))(width),
    );
}

/** All of a request for approval: nothing is cut, and nothing in it can hide or move text. */
export function approvalView(style: Style, request: ApprovalRequest): { block: Block; question: string } {
  const { title, question, facts, subject } = describeRequest(request);
  const body =
    request.kind === "patch"
      ? diffBlock(style, subject, { spell })
      : exact(style, request.kind === "command" ? "$ " : "  ", subject);
  const labelled = facts.map(([label = "", value = ""]) => hang(style.dim(label.padEnd(8)), prose(spell(value))));
  const heading = prose(title, (text) => style.bold(style.yellow(text)));
  return { block: stack(gap, hang(style.yellow("? "), stack(heading, ...labelled, gap, body))), question };
}
