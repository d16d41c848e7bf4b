import type { FlagName } from "./flags.ts";

/** One command. Parsing and help both come from this. */
export interface Command {
  /** What follows its name and flags. */
  readonly operands:
    | ""
    | "SLUG"
    | "NAME"
    | "[PROMPT]"
    | "[INSTRUCTIONS]"
    | "[--last | ID] [PROMPT]"
    | "(--last | ID) [PROMPT]";
  readonly summary: string;
  /** Its flags, under the headings of its help. */
  readonly flags: Readonly<Record<string, readonly FlagName[]>>;
}

const GENERAL = ["color", "help", "version"] as const;
const PROVIDER = ["provider", "base-url", "wire", "oss", "local-provider"] as const;
const SETTINGS = ["config", "profile", "enable", "disable", "strict-config", "ignore-user-config"] as const;
const WORKSPACE = ["cd", "sandbox", "add-dir", "yolo"] as const;
const LIMITS = ["max-steps", "max-tokens", "max-cost"] as const;
const STORAGE = ["ephemeral", "record", "replay"] as const;
const REPORT = ["json", ...GENERAL] as const;

const INTERACTIVE = {
  Model: ["model", ...PROVIDER],
  Workspace: [...WORKSPACE, "approve-for-me", "trust"],
  Input: ["image"],
  Limits: LIMITS,
  Conversation: STORAGE,
  Settings: SETTINGS,
  General: GENERAL,
} as const;

const EXEC = {
  Model: INTERACTIVE.Model,
  Workspace: [...INTERACTIVE.Workspace, "skip-git-repo-check"],
  "Input and output": ["image", "json", "deltas", "output-schema", "output-last-message"],
  Limits: [...LIMITS, "timeout"],
  Conversation: STORAGE,
  Settings: [...SETTINGS, "ignore-rules"],
  General: [...GENERAL, "thread-source", "dangerously-bypass-hook-trust"],
} as const;

const ACCOUNT = { Settings: SETTINGS, General: GENERAL } as const;
const CHOICE = ["last", "all", ...STORAGE] as const;
const EXEC_STORED = { operands: "(--last | ID) [PROMPT]", flags: { ...EXEC, Conversation: CHOICE } } as const;

const REVIEW = {
  operands: "[INSTRUCTIONS]",
  summary: "Review a change, without changing anything",
  flags: {
    Target: ["uncommitted", "base", "commit", "title"],
    ...EXEC,
    Workspace: [...WORKSPACE, "skip-git-repo-check"],
    "Input and output": ["json", "output-last-message"],
  },
} as const;

/** Every command, by the words that name it. */
export const COMMANDS = {
  "": { operands: "[PROMPT]", summary: "Open a conversation in the terminal", flags: INTERACTIVE },
  resume: {
    operands: "[--last | ID] [PROMPT]",
    summary: "Go on with a past conversation in the terminal",
    flags: { ...INTERACTIVE, Conversation: CHOICE },
  },
  exec: { operands: "[PROMPT]", summary: "Run one turn, for scripts and CI", flags: EXEC },
  "exec resume": { ...EXEC_STORED, summary: "Run one more turn, or finish an unfinished one" },
  "exec fork": { ...EXEC_STORED, summary: "Run one turn on a copy of a past conversation" },
  acp: {
    operands: "",
    summary: "Serve an editor over the Agent Client Protocol",
    flags: {
      Model: INTERACTIVE.Model,
      Workspace: ["sandbox", "add-dir", "yolo", "approve-for-me"],
      Limits: LIMITS,
      Conversation: ["ephemeral"],
      Settings: SETTINGS,
      General: GENERAL,
    },
  },
  undo: {
    operands: "",
    summary: "Restore the files that this folder's last turn changed",
    flags: { Workspace: ["cd", "redo"], Settings: SETTINGS, General: REPORT },
  },
  review: REVIEW,
  "exec review": { ...REVIEW, summary: "The same as review" },
  conversations: {
    operands: "",
    summary: "List past conversations",
    flags: { Conversation: ["cd", "all", "limit"], General: REPORT },
  },
  models: {
    operands: "",
    summary: "List the provider's models",
    flags: { Provider: PROVIDER, Settings: SETTINGS, General: REPORT },
  },
  "models explain": {
    operands: "SLUG",
    summary: "Show what a request for a model holds, and why",
    flags: { Provider: PROVIDER, Workspace: WORKSPACE, Settings: SETTINGS, General: REPORT },
  },
  "mcp list": {
    operands: "",
    summary: "Show the MCP servers, their state and their tools",
    flags: { Workspace: ["cd"], Settings: SETTINGS, General: REPORT },
  },
  "mcp login": { operands: "NAME", summary: "Log in to an MCP server with OAuth", flags: ACCOUNT },
  "mcp logout": { operands: "NAME", summary: "Remove the stored login to an MCP server", flags: ACCOUNT },
  doctor: {
    operands: "",
    summary: "Check the settings, key, endpoint, model and sandbox",
    flags: { Model: INTERACTIVE.Model, Workspace: WORKSPACE, Settings: SETTINGS, General: REPORT },
  },
  demo: { operands: "", summary: "Watch a scripted model fix a bug; needs no key", flags: { General: GENERAL } },
} as const satisfies Record<string, Command>;

/** The words that name a command. The interactive one has none. */
export type CommandName = keyof typeof COMMANDS;

/** How a command is typed. */
export function commandLine(name: string): string {
  return `windlass ${name}`.trimEnd();
}

/** The names of the commands that are typed as `name` and more words. */
export function subcommandsOf(name: string): CommandName[] {
  const prefix = name && `${name} `;
  return (Object.keys(COMMANDS) as CommandName[]).filter((other) => other !== name && other.startsWith(prefix));
}
