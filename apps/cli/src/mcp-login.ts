import { spawn } from "node:child_process";
import { loginToMcpServer, logoutOfMcpServer } from "@windlass/sdk";
import type { Invocation } from "./args/parse.ts";
import { loadSessionOptions } from "./args/session-options.ts";
import type { Io } from "./io/io.ts";
import { safeText } from "./text/safe-text.ts";

function openBrowser(url: string): void {
  const browser = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  // Without a browser, the user opens the printed address.
  spawn(browser, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

/** `windlass mcp login` and `windlass mcp logout`. */
export async function mcpLogin(invocation: Invocation, { stdout, stderr }: Io): Promise<number> {
  const { command, name = "" } = invocation;
  const options = await loadSessionOptions(invocation);
  if (command === "mcp logout") {
    const removed = await logoutOfMcpServer(name, options);
    stdout.write(safeText(removed ? `Logged out of ${name}.\n` : `You were not logged in to ${name}.\n`));
    return 0;
  }
  function open(url: string): void {
    stderr.write(`Log in with your browser. If none opens, go to:\n\n${url}\n\n`);
    openBrowser(url);
  }
  await loginToMcpServer(name, { ...options, open });
  stdout.write(safeText(`Logged in to ${name}.\n`));
  return 0;
}
