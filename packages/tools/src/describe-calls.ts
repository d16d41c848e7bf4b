import type { DescribeCall } from "@windlass/protocol";
import { textArgument } from "@windlass/protocol/internal";

const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm;

function onPath(kind: "read" | "edit"): DescribeCall {
  return (input) => ({ kind, subject: textArgument(input, "path"), paths: [textArgument(input, "path")] });
}

/** How each workspace tool describes its calls. They are listed by name, so that stored calls can be described too. */
export const WORKSPACE_CALLS = {
  exec_command: (input) => ({ kind: "command", subject: textArgument(input, "cmd") }),
  write_stdin(input) {
    const subject = textArgument(input, "chars");
    return { kind: subject ? "input" : "wait", subject, commandId: Number(textArgument(input, "session_id")) || 0 };
  },
  apply_patch(input) {
    const paths = Array.from(textArgument(input, "input").matchAll(PATCHED_FILE), ([, path = ""]) => path.trim());
    return { kind: "edit", subject: paths.join(", "), paths };
  },
  read_file: onPath("read"),
  edit_file: onPath("edit"),
  write_file: onPath("edit"),
  rewrite_file: onPath("edit"),
  update_plan: () => ({ kind: "plan", subject: "" }),
  view_image: onPath("read"),
} satisfies Record<string, DescribeCall>;
