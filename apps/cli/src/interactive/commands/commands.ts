import { nearest } from "@windlass/protocol/internal";
import { notice } from "../view/messages.ts";
import { gap, hang, stack, table } from "../view/rows.ts";
import { stopCommands } from "./background.ts";
import type { CommandContext } from "./context.ts";
import { copyAnswer } from "./copy.ts";
import { showMcpServers } from "./mcp.ts";
import { chooseModel } from "./model.ts";
import { choosePermissions, reviewRules } from "./permissions.ts";
import { clearConversation, forkConversation, newConversation, resumeConversation } from "./resume.ts";
import { reviewChanges } from "./review.ts";
import { showSkills } from "./skills.ts";
import { showStatus } from "./status.ts";
import { redoTurn, rewindTurns, showDiff, undoTurn } from "./undo.ts";

interface Command {
  readonly name: string;
  readonly description: string;
  /** Runs at once, even during a turn. Any other waits for the turn to end. */
  readonly immediate?: boolean;
  /** How many words may follow the name. */
  readonly maxArgs?: number;
  run(context: CommandContext, args: readonly string[]): void | Promise<void>;
}

const KEYS = [
  ["@", "Search for a file"],
  ["$NAME", "Load a skill"],
  ["!COMMAND", "Run a command yourself; !! keeps it from the model"],
  ["Enter", "Send; during a turn, steer it"],
  ["Ctrl-J", "New line (also Shift-Enter, Alt-Enter, or \\ and Enter)"],
  ["Up, Down", "Recall what you sent in this folder"],
  ["Ctrl-R", "Search everything that you sent"],
  ["Ctrl-G", "Write in your own editor"],
  ["Ctrl-O", "Show all of the last shortened output; again for the one before"],
  ["Tab", "Complete a command or a path"],
  ["Esc", "Interrupt the turn; twice to go back to an earlier one"],
  ["Ctrl-C", "Interrupt, or clear the input; twice to quit"],
  ["Ctrl-D", "Quit, when the input is empty"],
  ["Ctrl-Z", "Suspend"],
] as const;

const INIT_PROMPT = `Study this repository, and write an AGENTS.md at its root for coding agents that are new to it. \
If there is one, correct it and keep what is still true. Give the commands that build, test and lint, how to run \
one test, where things are, and the conventions that the code does not make obvious. State only what you have \
checked, in under 60 lines.`;

function showHelp({ ui }: CommandContext): void {
  const commands = COMMANDS.map(({ name, description }) => [`/${name}`, description] as const);
  ui.print(stack(gap, hang("  ", table([...commands, ["", ""], ...KEYS], ui.style.cyan))));
}

async function compact(context: CommandContext): Promise<void> {
  const { ui, conversation } = context;
  const { session } = conversation.current;
  if (session.history.length === 0) ui.print(notice(ui.style, "There is nothing to summarise yet."));
  else await context.follow(session.compact());
}

/** The slash commands, in the order in which they are listed. */
export const COMMANDS: readonly Command[] = [
  { name: "model", description: "Choose the model and its reasoning effort", maxArgs: 2, run: chooseModel },
  { name: "permissions", description: "Choose what the model may do", run: choosePermissions },
  { name: "rules", description: "Review the commands that you always allow", run: reviewRules },
  { name: "status", description: "Show the set-up, the tokens used and the cost", immediate: true, run: showStatus },
  { name: "diff", description: "Show what this conversation has changed", immediate: true, run: showDiff },
  {
    name: "review",
    description: "Review uncommitted changes, base BRANCH or commit SHA",
    maxArgs: Infinity,
    run: reviewChanges,
  },
  { name: "undo", description: "Restore the files that the last turn changed", run: undoTurn },
  { name: "redo", description: "Take back the last undo", run: redoTurn },
  { name: "rewind", description: "Go back to an earlier turn", run: rewindTurns },
  { name: "compact", description: "Summarise the conversation to free context", run: compact },
  { name: "copy", description: "Copy the last answer", immediate: true, run: copyAnswer },
  { name: "ps", description: "Stop a command that is running", run: stopCommands },
  { name: "mcp", description: "Show the MCP servers and their tools", run: showMcpServers },
  { name: "skills", description: "Show the skills that $NAME loads", immediate: true, run: showSkills },
  { name: "init", description: "Have the model write AGENTS.md", run: (context) => context.prompt(INIT_PROMPT) },
  { name: "new", description: "Start a new conversation", run: newConversation },
  { name: "clear", description: "Clear the screen, and start a new conversation", run: clearConversation },
  { name: "fork", description: "Go on in a copy of this conversation", run: forkConversation },
  { name: "resume", description: "Continue a past conversation", maxArgs: 1, run: resumeConversation },
  { name: "help", description: "List the commands and keys", immediate: true, run: showHelp },
  { name: "quit", description: "Leave Windlass", immediate: true, run: (context) => context.quit() },
];

const named = (name: string | undefined): Command | undefined =>
  COMMANDS.find((command) => command.name === (name === "exit" ? "quit" : name));

/**
 * Reads a text as a command. Undefined means a prompt, such as `/tmp is full` or `/new is broken`. A mistyped command
 * gives the `mistake` to show, so that it neither runs nor goes to the model.
 */
export function parseCommand(text: string): { command: Command; args: string[] } | { mistake: string } | undefined {
  if (!/^\/[\w-]+(?: +\S+)*$/.test(text)) return undefined;
  const [name = "", ...args] = text.slice(1).split(/ +/);
  const command = named(name);
  const meant =
    command ??
    named(
      nearest(
        name,
        COMMANDS.map((candidate) => candidate.name),
      ),
    );
  if (args.length > Math.min(meant?.maxArgs ?? 0, command ? Infinity : 2)) return undefined;
  if (command) return { command, args };
  return { mistake: `There is no command /${name}. ${meant ? `Did you mean /${meant.name}?` : "/help lists them."}` };
}
