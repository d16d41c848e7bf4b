import { notice } from "../view/messages.ts";
import { gap, hang, prose, stack } from "../view/rows.ts";
import type { CommandContext } from "./context.ts";

const NOTES = { listed: "", mention: " (only when you name it)", disabled: " (turned off)" };

/** `/skills`. */
export async function showSkills({ ui, conversation }: CommandContext): Promise<void> {
  const { style, print } = ui;
  const skills = await conversation.current.session.listSkills();
  if (skills.length === 0) print(notice(style, "There are no skills. Add one as .agents/skills/NAME/SKILL.md."));
  for (const { name, description, path, use } of skills) {
    const title = prose(`$${name}${NOTES[use]}`, style.bold);
    print(stack(gap, hang("• ", stack(title, prose(description), prose(path, style.dim)))));
  }
}
