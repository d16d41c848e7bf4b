import { spawnSync } from "node:child_process";
import { textOf } from "@windlass/protocol";
import { notice } from "../view/messages.ts";
import type { CommandContext } from "./context.ts";

/** They are named by their whole paths, since the project can put programs on `PATH`. */
const CLIPBOARDS = [
  ["/usr/bin/pbcopy"],
  ["/usr/bin/wl-copy"],
  ["/usr/bin/xclip", "-selection", "clipboard"],
  ["/usr/bin/xsel", "--clipboard", "--input"],
] as const;

/** `/copy`. Over SSH, only the terminal can reach the user's clipboard. */
export function copyAnswer({ ui, conversation }: CommandContext): void {
  const answer = conversation.current.session.history.findLast((item) => item.type === "assistant_message");
  if (!answer) {
    ui.print(notice(ui.style, "There is no answer to copy yet."));
    return;
  }
  const input = textOf(answer.content);
  const copies = ([program, ...args]: (typeof CLIPBOARDS)[number]): boolean =>
    spawnSync(program, args, { input, stdio: ["pipe", "ignore", "ignore"], timeout: 2000 }).status === 0;
  const copied = !process.env.SSH_CONNECTION && CLIPBOARDS.some(copies);
  if (!copied) ui.screen.terminal.write(`\x1b]52;c;${Buffer.from(input).toString("base64")}\x07`);
  ui.print(notice(ui.style, copied ? "Copied the last answer." : "Asked the terminal to copy the last answer."));
}
