import type { ApprovalRequest } from "@windlass/protocol";
import { formatPath } from "../text/format.ts";
import { safeText } from "../text/safe-text.ts";

/** Characters that draw as nothing, or as a space that a shell does not take for one. */
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}]|[^\P{Zs} ]/gu;

/** A text with every character that could hide or move something written out. */
export function spell(text: string): string {
  return safeText(text).replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** A request for approval in words. `facts` and `subject` must go through {@link spell} before they are shown. */
interface RequestText {
  readonly title: string;
  readonly question: string;
  readonly facts: readonly (readonly string[])[];
  /** The command, diff, path, host or input that the user would allow. */
  readonly subject: string;
}

/** What every front end says about a request for approval. */
export function describeRequest(request: ApprovalRequest): RequestText {
  const reason = request.reason ? [["Reason", request.reason]] : [];
  switch (request.kind) {
    case "command":
      return {
        title: `The model asks to run a command${request.ruleOnly ? "" : " outside the sandbox"}`,
        question: "Run this command?",
        facts: [...reason, ["Folder", formatPath(request.cwd)], ...(request.shell ? [["Shell", request.shell]] : [])],
        subject: request.command,
      };
    case "patch":
      return {
        title: "The model asks to change files that the sandbox protects",
        question: "Apply this patch?",
        facts: [...reason, ...request.paths.map((path) => ["File", formatPath(path)])],
        subject: request.diff,
      };
    case "read":
      return {
        title: "The model asks to read outside the workspace",
        question: "Let it read there for the rest of the session?",
        facts: reason,
        subject: formatPath(request.path),
      };
    case "host":
      return {
        title: "A command asks to reach a host from inside the sandbox",
        question: "Allow this host for the rest of the session?",
        facts: reason,
        subject: request.host,
      };
    case "tool": {
      const { name, input } = request;
      return {
        title: "The model asks to use a tool",
        question: "Allow this call?",
        facts: [...reason, ["Tool", name]],
        subject: typeof input === "string" ? input : JSON.stringify(input ?? {}, null, 2),
      };
    }
  }
}
