import { shortLine } from "../../text/safe-text.ts";
import { notice } from "../view/messages.ts";
import type { CommandContext } from "./context.ts";

/** `/ps`. */
export async function stopCommands({ ui, conversation }: CommandContext): Promise<void> {
  const { session } = conversation.current;
  const running = session.runningCommands();
  if (running.length === 0) return ui.print(notice(ui.style, "No command is running."));
  const chosen = await ui.choose({
    title: "Choose a command to stop",
    choices: [
      ...running.map((one) => ({ value: [one], label: shortLine(one.command, 500) })),
      ...(running.length > 1 ? [{ value: running, label: "All of them" }] : []),
    ],
  });
  for (const { commandId, command } of chosen ?? []) {
    await session.stopCommand(commandId);
    ui.print(notice(ui.style, `Stopped ${shortLine(command, 200)}`));
  }
}
