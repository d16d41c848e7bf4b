import { listConversations } from "@windlass/sdk";
import { formatAge, formatPath } from "../../text/format.ts";
import { notice } from "../view/messages.ts";
import type { CommandContext } from "./context.ts";

const LISTED = 500;

/** Lets the user choose a stored conversation of the working folder, or of `all`, and gives its id. */
export async function pickConversation(context: CommandContext, all: boolean): Promise<string | undefined> {
  const { ui, conversation } = context;
  const { settings, home, env, store, cwd = process.cwd() } = conversation.options;
  const listing = listConversations({ settings, home, env, store, cwd: all ? undefined : cwd, limit: LISTED });
  const stored = await context.wait("Listing the conversations", listing);
  const others = stored.filter(({ id }) => id !== conversation.opened?.session.id);
  if (others.length === 0) {
    ui.print(notice(ui.style, `There is no past conversation${all ? "" : " in this folder"}.`));
    return undefined;
  }
  return ui.choose({
    title: "Choose a conversation",
    choices: others.map((summary) => ({
      value: summary.id,
      label: formatAge(Date.now() - Date.parse(summary.updatedAt)),
      description: all && summary.cwd ? `${formatPath(summary.cwd)} · ${summary.title}` : summary.title,
    })),
  });
}

/** Offers to finish a turn that was suspended, or that was running when its process stopped. */
export async function offerToContinue(context: CommandContext): Promise<void> {
  const { session } = context.conversation.current;
  if (session.turns.at(-1)?.status !== "open") return;
  const goesOn = await context.ui.choose({
    title: session.pending.length > 0 ? "The last turn is waiting for your approval." : "The last turn did not finish.",
    choices: [
      { value: true, label: "Go on with it" },
      { value: false, label: "Leave it" },
    ],
  });
  if (goesOn) await context.follow(session.continue());
}

/** `/resume [ID]`. */
export async function resumeConversation(context: CommandContext, [given]: readonly string[]): Promise<void> {
  const id = given ?? (await pickConversation(context, false));
  if (id === undefined) return;
  await context.wait("Resuming", context.conversation.open({ resume: id }));
  await offerToContinue(context);
}

/** `/new`. */
export function newConversation(context: CommandContext): Promise<void> {
  return context.wait("Starting", context.conversation.open());
}

/** `/clear`. */
export function clearConversation(context: CommandContext): Promise<void> {
  context.ui.screen.clearRows();
  return newConversation(context);
}

/** `/fork`. */
export async function forkConversation(context: CommandContext): Promise<void> {
  const { ui, conversation } = context;
  const { session } = conversation.current;
  if (!session.info.stored || session.history.length === 0) {
    return ui.print(notice(ui.style, "There is no stored conversation to copy."));
  }
  await context.wait("Copying the conversation", conversation.open({ fork: session.id }));
  ui.print(notice(ui.style, "You are now in a copy of the conversation. Both work on the same files."));
}
