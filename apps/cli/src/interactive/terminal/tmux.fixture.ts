import { execFileSync, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { cliPath } from "@windlass/test-support/cli";
import { expect, onTestFinished, vi } from "vitest";

const PATIENCE = { timeout: 45_000, interval: 25 };

/** Starts a shell in a private tmux server, in which `windlass` is the built CLI. */
export async function openTerminal(cwd: string, env: Record<string, string>) {
  const socket = `windlass-${randomUUID().slice(0, 8)}`;
  const tmux = (args: string[], input?: string) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-L", socket, ...args], { env, input, encoding: "utf8" });
  const shell = [
    "env",
    "PS1=ready> ",
    "HISTFILE=",
    `NODE=${process.execPath}`,
    `CLI=${cliPath}`,
    "bash",
    "--norc",
    "--noediting",
  ];
  tmux(["new-session", "-d", "-x", "80", "-y", "30", "-c", cwd, ...shell]);
  const format = (text: string) => tmux(["display-message", "-p", text]).trim();
  const socketPath = format("#{socket_path}");
  const kill = (signal: NodeJS.Signals) => {
    const { stdout } = spawnSync("pgrep", ["-P", format("#{pane_pid}")], { encoding: "utf8" });
    for (const pid of stdout.match(/\d+/g) ?? []) process.kill(Number(pid), signal);
  };
  onTestFinished(() => {
    // After a mere hang-up, the CLI would still write to folders that are being removed.
    kill("SIGKILL");
    tmux(["kill-server"]);
    rmSync(socketPath, { force: true });
  });

  const terminal = {
    /** Signals what the shell is running. */
    kill,
    tmux,
    /** The value of a tmux format, such as the title. */
    format,
    /** The scrollback and the screen. */
    all: (...flags: string[]) => tmux(["capture-pane", "-p", "-S", "-", ...flags]),
    screen: () => tmux(["capture-pane", "-p"]).trimEnd(),
    press: (...keys: string[]) => {
      for (const key of keys) tmux(["send-keys", key]);
    },
    type: (text: string) => void tmux(["send-keys", "-l", text]),
    paste(text: string) {
      tmux(["load-buffer", "-"], text);
      tmux(["paste-buffer", "-p"]);
    },
    resize: (columns: number, rows: number) => void tmux(["resize-window", "-x", `${columns}`, "-y", `${rows}`]),
    until: (check: () => void) => vi.waitFor(check, PATIENCE),
    sees: (text: string | RegExp) => terminal.until(() => expect(terminal.screen()).toMatch(text)),
    /** Waits until the composer is there and nothing is running. */
    idle: () => terminal.until(() => expect(terminal.screen()).toMatch(/^(?![\s\S]*[⠀-⣿])[\s\S]*context left/)),
    /** Types a text into the composer and sends it. */
    async send(text: string) {
      terminal.type(text);
      await terminal.sees(`─\n› ${text}`);
      terminal.press("Enter");
      await terminal.until(() => expect(terminal.screen()).not.toContain(`─\n› ${text}`));
    },
    /** Moves in a list, once it takes an answer, and confirms. */
    async answer(title: string, ...keys: string[]) {
      await terminal.sees(new RegExp(`${title}[\\s\\S]*enter confirm`));
      terminal.press(...keys, "Enter");
      await terminal.until(() => expect(terminal.screen()).not.toMatch(new RegExp(`${title}[\\s\\S]*enter confirm`)));
    },
    /** Runs a line in the shell. */
    async shell(line: string) {
      await terminal.sees(/ready>$/);
      terminal.type(`${line}\n`);
    },
    /** The settings of the terminal device. */
    modes: () =>
      execFileSync("sh", ["-c", 'stty -g < "$0"', format("#{pane_tty}")], { encoding: "utf8" }) +
      format("#{cursor_flag} #{wrap_flag}"),
  };
  await terminal.shell('windlass() { "$NODE" "$CLI" "$@"; }; echo "earlier" output');
  await terminal.sees(/earlier output\nready>$/);
  return terminal;
}
