import type { ReviewTarget } from "@windlass/sdk";
import { userMessage } from "../view/messages.ts";
import type { CommandContext } from "./context.ts";

function targetOf(args: readonly string[]): ReviewTarget {
  const [first = "uncommitted", second, third] = args;
  const kind = first.replace(/^--/, "");
  if (kind === "uncommitted" && second === undefined) return { uncommitted: true };
  if (second !== undefined && third === undefined) {
    if (kind === "base") return { base: second };
    if (kind === "commit") return { commit: second };
  }
  return { prompt: args.join(" ") };
}

/** `/review`, `/review base BRANCH`, `/review commit SHA` or `/review INSTRUCTIONS`. */
export async function reviewChanges(context: CommandContext, args: readonly string[]): Promise<void> {
  const { ui, conversation } = context;
  await ui.loadStyles();
  ui.print(userMessage(ui.style, ["/review", ...args].join(" ")));
  await context.follow(conversation.current.session.review(targetOf(args)));
}
