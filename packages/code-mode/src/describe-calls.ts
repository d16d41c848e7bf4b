import type { DescribeCall } from "@windlass/protocol";
import { textArgument } from "@windlass/protocol/internal";

/** How `exec` and `wait` describe their calls. They are listed by name, so that stored calls can be described too. */
export const CODE_MODE_CALLS = {
  exec: (input) => ({ kind: "script", subject: textArgument(input, "input").trim() }),
  wait: (input) => ({ kind: "wait", subject: `script ${textArgument(input, "cell_id")}` }),
} satisfies Record<string, DescribeCall>;
