import type { ApprovalRequest } from "@windlass/protocol";
import type { Style } from "../../text/color.ts";
import { formatPath } from "../../text/format.ts";
import { safeText } from "../../text/safe-text.ts";
import { diffBlock } from "./diff.ts";
import { type Block, breakLine, expandTabs, gap, hang, prose, stack } from "./rows.ts";

/** Characters that draw as nothing, or as a space that a shell does not take for one. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}]|[^\P{Zs} ]/gu;

function spell(text: string): string {
  return safeText(text).replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Every character of a text. `↪` tells a row that the width broke from a line that the text ends. */
function exact(style: Style, mark: string, text: string): Block {
  const lines = expandTabs(spell(text)).split("\n");
  return (width) =>
    lines.flatMap((line, index) =>
      hang(index === 0 ? style.dim(mark) : "  ", (room) => breakLine(line, room), style.dim("↪ "))(width),
    );
}

function describe(
  style: Style,
  request: ApprovalRequest,
): { title: string; question: string; facts: string[][]; body: Block } {
  switch (request.kind) {
    case "command":
      return {
        title: `The model asks to run a command${request.ruleOnly ? "" : " outside the sandbox"}`,
        question: "Run this command?",
        facts: [["Folder", formatPath(request.cwd)], ...(request.shell ? [["Shell", request.shell]] : [])],
        body: exact(style, "$ ", request.command),
      };
    case "patch":
      return {
        title: "The model asks to change files that the sandbox protects",
        question: "Apply this patch?",
        facts: request.paths.map((path) => ["File", formatPath(path)]),
        body: diffBlock(style, request.diff, { spell }),
      };
    case "read":
      return {
        title: "The model asks to read outside the workspace",
        question: "Let it read there for the rest of the session?",
        facts: [],
        body: exact(style, "  ", formatPath(request.path)),
      };
    case "host":
      return {
        title: "A command asks to reach a host from inside the sandbox",
        question: "Allow this host for the rest of the session?",
        facts: [],
        body: exact(style, "  ", request.host),
      };
    case "tool": {
      const { name, input } = request;
      const text = typeof input === "string" ? input : JSON.stringify(input ?? {}, null, 2);
      return {
        title: "The model asks to use a tool",
        question: "Allow this call?",
        facts: [["Tool", name]],
        body: exact(style, "  ", text),
      };
    }
  }
}

/** All of a request for approval: nothing is cut, and nothing in it can hide or move text. */
export function approvalView(style: Style, request: ApprovalRequest): { block: Block; question: string } {
  const { title, question, facts, body } = describe(style, request);
  const labelled = (request.reason ? [["Reason", request.reason], ...facts] : facts).map(([label = "", value = ""]) =>
    hang(style.dim(label.padEnd(8)), prose(spell(value))),
  );
  const heading = prose(title, (text) => style.bold(style.yellow(text)));
  return { block: stack(gap, hang(style.yellow("? "), stack(heading, ...labelled, gap, body))), question };
}
