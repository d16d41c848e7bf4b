import { matchesKey } from "@earendil-works/pi-tui";
import { shortLine } from "../text/safe-text.ts";
import type { CommandContext } from "./commands/context.ts";
import { notice } from "./view/messages.ts";

/** What a shortcut does. */
export type Action = (context: CommandContext) => void | Promise<void>;

async function searchPrompts({ ui, conversation }: CommandContext): Promise<void> {
  const prompts = [...new Set(conversation.memory.prompts().reverse())];
  if (prompts.length === 0) return ui.print(notice(ui.style, "You have not sent anything yet."));
  const choices = prompts.map((value) => ({ value, label: shortLine(value, 500) }));
  const text = await ui.choose({ title: "Search what you have sent", choices });
  if (text !== undefined) ui.composer.replace(text);
}

async function openEditor({ ui }: CommandContext): Promise<void> {
  const { editText } = await import("./input/external-editor.ts");
  ui.composer.replace(await ui.screen.lend(() => editText(ui.composer.text)));
}

function expandOutput({ ui, conversation }: CommandContext): void {
  ui.print(conversation.current.transcript.expand() ?? notice(ui.style, "No more output was shortened."));
}

const ACTIONS = [
  ["ctrl+r", searchPrompts],
  ["ctrl+g", openEditor],
  ["ctrl+o", expandOutput],
] as const;

/** What a key does, if it is a shortcut. */
export function shortcutFor(key: string): Action | undefined {
  return ACTIONS.find(([name]) => matchesKey(key, name))?.[1];
}
