import { App } from "./app.ts";
import type { InteractiveOptions } from "./options.ts";
import { watchExits } from "./terminal/exits.ts";
import { Ui } from "./ui.ts";

/**
 * Holds a conversation on the process's terminal, and gives the exit code. It rejects, with the terminal restored,
 * when the first session cannot be opened.
 */
export async function runInteractive(options: InteractiveOptions): Promise<number> {
  const ui = new Ui({
    color: options.color,
    bell: options.sessionOptions.settings.config.tui?.notifications !== false,
  });
  const app = new App(ui, options);
  const unwatch = watchExits({ quit: (code) => app.quit(code), restore: () => ui.screen.stop() });
  try {
    ui.screen.start();
    return await app.run(options);
  } finally {
    await ui.close();
    await app.conversation.close().finally(unwatch);
  }
}
