import { didYouMean } from "@windlass/protocol/internal";
import type { ConversationChoice } from "@windlass/sdk";
import { COMMANDS, type Command, type CommandName, commandLine, subcommandsOf } from "./commands.ts";
import type { FlagName, Flags } from "./flags.ts";
import { readTokens } from "./tokens.ts";
import { usageError } from "./values.ts";

/** A command line that has passed every check which needs no file. */
export interface Invocation {
  readonly command: CommandName;
  readonly flags: Flags;
  readonly prompt?: string;
  /** The model or the server that was named. */
  readonly name?: string;
  /** The stored conversation that was named. */
  readonly conversation?: ConversationChoice;
}

const CONFLICTS: readonly (readonly [FlagName, FlagName])[] = [
  ["provider", "base-url"],
  ["provider", "oss"],
  ["provider", "local-provider"],
  ["base-url", "oss"],
  ["base-url", "local-provider"],
  ["record", "replay"],
  ["approve-for-me", "yolo"],
  ["uncommitted", "base"],
  ["uncommitted", "commit"],
  ["base", "commit"],
];

/** The longest run of words that names a command, and the words after it. */
function findCommand(words: readonly string[]): { command: CommandName; operands: string[] } {
  for (let length = 2; length > 0; length--) {
    const named = words.slice(0, length);
    const name = named.join(" ");
    const isCommand = named.length === length && name.split(" ").length === length && Object.hasOwn(COMMANDS, name);
    if (name && isCommand) return { command: name as CommandName, operands: words.slice(length) };
  }
  if (words[0] === "mcp" && words.length === 1) return { command: "mcp list", operands: [] };
  return { command: "", operands: [...words] };
}

/** Refuses a word that would be taken for a prompt, but was most likely meant as a command. */
function checkNotMistyped(command: CommandName, word: string | undefined): void {
  if (word === undefined) return;
  const typed = `${commandLine(command)} ${word}`;
  if (word === "mcp" && command === "") {
    throw usageError("The mcp commands are list, login and logout.", "Servers are added in config.toml.");
  }
  const depth = command === "" ? 0 : command.split(" ").length;
  const nextWords = subcommandsOf(command).flatMap((name) => name.split(" ")[depth] ?? []);
  const suggestion = didYouMean(word, nextWords);
  if (!suggestion) return;
  const asPrompt = COMMANDS[command].operands === "" ? "" : " If it is a prompt, put -- before it.";
  throw usageError(`There is no command ${typed}.`, suggestion + asPrompt);
}

function checkFlags(command: CommandName, flags: Flags): void {
  const takes = (name: CommandName, flag: string): boolean =>
    Object.values<readonly string[]>((COMMANDS[name] as Command).flags).some((group) => group.includes(flag));
  for (const flag of Object.keys(flags)) {
    if (takes(command, flag)) continue;
    const others = [...subcommandsOf(command), ...subcommandsOf("")];
    const owner = others.find((name) => takes(name, flag)) ?? "";
    throw usageError(`${commandLine(command)} does not take --${flag}.`, `It is a flag of ${commandLine(owner)}.`);
  }
  for (const [a, b] of CONFLICTS) {
    if (flags[a] && flags[b]) throw usageError(`--${a} and --${b} cannot be used together.`);
  }
  if (flags.yolo && flags.sandbox && flags.sandbox !== "danger-full-access") {
    throw usageError(`--yolo turns off the sandbox that --sandbox ${flags.sandbox} asks for.`, "Give only one.");
  }
  if (flags.deltas && !flags.json) throw usageError("--deltas needs --json.");
  if (flags.title && !flags.commit) throw usageError("--title needs --commit.");
}

function readOperands(command: CommandName, flags: Flags, operands: string[]): Partial<Invocation> {
  const form = COMMANDS[command].operands;
  const usage = `Usage: ${commandLine(command)} [FLAGS] ${form}`.trimEnd();
  const named = form === "SLUG" || form === "NAME";
  const name = named ? operands.shift() : undefined;
  const stored = form.includes("ID") && (flags.last ? { last: flags.last, all: flags.all } : operands.shift());
  const prompt = /PROMPT|INSTRUCTIONS/.test(form) ? operands.shift() : undefined;
  const target = (["uncommitted", "base", "commit"] as const).find((flag) => flags[flag] !== undefined);
  if (target && prompt !== undefined) throw usageError(`--${target} and instructions cannot be used together.`);
  if (form.includes("INSTRUCTIONS") && !target && prompt === undefined) {
    const hint = "Give --uncommitted, --base BRANCH, --commit SHA, or instructions in quotes.";
    throw usageError("The command does not say what to review.", hint);
  }
  if (named && !name) throw usageError(`The ${form === "SLUG" ? "model's slug" : "server's name"} is missing.`, usage);
  if (form.startsWith("(") && !stored) {
    throw usageError("Name a conversation by its id, or pass --last.", "windlass conversations lists the ids.");
  }
  if (operands.length > 0) {
    const hint = prompt === undefined ? usage : "A prompt is one argument: put it in quotes.";
    throw usageError(`One argument too many: "${operands[0]}".`, hint);
  }
  return { name, prompt, conversation: stored || undefined };
}

/** Understands a command line, or throws an error that says what is wrong with it. */
export function parseInvocation(args: readonly string[]): Invocation {
  const { flags, words: typed, literals } = readTokens(args);
  // `codex e` is short for `codex exec`, and `codex exec help` shows its help.
  const words = typed[0] === "e" ? typed.with(0, "exec") : typed;
  const helpAt = words[0] === "exec" ? 1 : 0;
  if (words[helpAt] === "help") {
    return { command: findCommand(words.toSpliced(helpAt, 1)).command, flags: { ...flags, help: true } };
  }
  const { command, operands } = findCommand(words);
  if (flags.help || flags.version) return { command, flags };
  checkNotMistyped(command, operands[0]);
  checkFlags(command, flags);
  return { command, flags, ...readOperands(command, flags, [...operands, ...literals]) };
}
