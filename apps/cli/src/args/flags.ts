import { SANDBOX_MODES, WIRE_NAMES } from "@windlass/protocol";
import { COLOR_MODES } from "../text/color.ts";
import { count, dollars, duration, oneOf } from "./values.ts";

/** One flag. Parsing and help both come from this. */
export interface Flag {
  readonly short?: string;
  /** A second long name. */
  readonly alias?: string;
  /** What the help calls its value. Without it, the flag is a switch. */
  readonly value?: string;
  readonly repeats?: true;
  /** Checks the value and converts it. */
  readonly read?: (text: string, flag: string) => unknown;
  /** A flag with no help is accepted for the sake of `codex exec` scripts, and changes nothing. */
  readonly help?: string;
  /** What `docs/cli.md` adds to the help. Its flag tables are made from these descriptions. */
  readonly details?: string;
}

/** Every flag of every command. */
export const FLAGS = {
  model: { short: "m", value: "MODEL", help: "The model's slug" },
  provider: { value: "ID", help: "Use this provider, such as anthropic, gemini or openrouter" },
  "base-url": { value: "URL", help: "Use this server, with the key in WINDLASS_API_KEY" },
  wire: { value: "API", read: oneOf(WIRE_NAMES), help: "The server's API: responses, chat or messages" },
  oss: { help: "Use a local Ollama, llama.cpp or LM Studio" },
  "local-provider": {
    value: "KIND",
    read: oneOf(["ollama", "llama.cpp", "lmstudio"]),
    help: "Like --oss, but only ollama, llama.cpp or lmstudio",
  },

  config: {
    short: "c",
    value: "KEY=VALUE",
    repeats: true,
    help: "Override a setting; the value is TOML or text",
  },
  profile: { short: "p", value: "NAME", help: "Lay NAME.config.toml over config.toml" },
  enable: { value: "FEATURE", repeats: true, help: "The same as -c features.FEATURE=true" },
  disable: { value: "FEATURE", repeats: true, help: "The same as -c features.FEATURE=false" },
  "strict-config": { help: "Make an unknown setting an error" },
  "ignore-user-config": { help: "Skip config.toml and hooks.json" },

  cd: { short: "C", value: "DIR", help: "The working folder" },
  sandbox: {
    short: "s",
    value: "MODE",
    read: oneOf(SANDBOX_MODES),
    help: "read-only, workspace-write or danger-full-access",
    details: "The default is `read-only`, or `workspace-write` in a trusted folder.",
  },
  "add-dir": { value: "DIR", repeats: true, help: "Another folder that workspace-write may change" },
  yolo: { alias: "dangerously-bypass-approvals-and-sandbox", help: "No sandbox, no approvals and no git check" },
  "approve-for-me": {
    help: "Have a model answer requests for approval",
    details: "See [Reviews](reviews.md#have-a-model-answer-approvals).",
  },
  trust: { help: "Make workspace-write this folder's default", details: "It grants nothing else." },
  redo: { help: "Take back the last undo" },
  "skip-git-repo-check": { help: "Allow a folder outside git" },

  image: {
    short: "i",
    value: "FILE...",
    repeats: true,
    help: "Attach images; end the list with -- before a prompt",
    details: "`a.png,b.png` works too.",
  },
  "output-schema": {
    value: "FILE",
    help: "A JSON Schema that the answer must fit",
    details: "The turn fails if the answer still does not fit after one correction.",
  },
  "output-last-message": {
    short: "o",
    value: "FILE",
    help: "Also write the answer to this file",
    details: "No newline is added. A failed turn leaves the file as it was.",
  },
  json: {
    alias: "experimental-json",
    help: "Print JSON",
    details: "`exec` prints [events](#events), and the commands that list or check print one document.",
  },
  deltas: { help: "With --json, add text as it arrives", details: "See [Deltas](#deltas)." },

  "max-steps": { value: "N", read: count, help: "Fail a turn after N model responses (default 500)" },
  "max-tokens": {
    value: "N",
    read: count,
    help: "Fail a turn after N input and output tokens",
    details: "They are summed over its steps.",
  },
  "max-cost": {
    value: "USD",
    read: dollars,
    help: "Fail a turn once it has cost this many US dollars",
  },
  timeout: {
    value: "TIME",
    read: duration,
    help: "Fail after this long, such as 90s, 10m or 2h",
    details: "Start-up counts too. A bare number is seconds.",
  },

  uncommitted: { help: "Review staged, unstaged and untracked changes" },
  base: { value: "BRANCH", help: "Review what would be merged into this branch" },
  commit: { value: "SHA", help: "Review one commit" },
  title: { value: "TITLE", help: "With --commit, a title for the review" },

  last: { help: "Take this folder's latest conversation" },
  all: { help: "Look at the conversations of every folder" },
  limit: { short: "n", value: "N", read: count, help: "List at most N (default 20)" },
  ephemeral: { help: "Do not store the conversation", details: "Its changes cannot be undone." },
  record: { value: "FILE", help: "Record the model's requests and responses" },
  replay: { value: "FILE", help: "Answer from a recording, with no provider", details: "Tools really run." },

  color: {
    value: "WHEN",
    read: oneOf(COLOR_MODES),
    help: "auto, always or never",
    details: "`auto` colours a terminal, and follows `NO_COLOR` and `FORCE_COLOR`.",
  },
  help: { short: "h", help: "Show this help" },
  version: { short: "V", help: "Show the version" },

  "thread-source": { value: "SOURCE" },
  "ignore-rules": { help: "Skip [[rules]] and the commands that you always allow" },
  "dangerously-bypass-hook-trust": {},
} as const satisfies Record<string, Flag>;

/** A flag's long name. */
export type FlagName = keyof typeof FLAGS;

type ValueOf<F> = F extends { read: (text: string, flag: string) => infer Value }
  ? Value
  : F extends { repeats: true }
    ? readonly string[]
    : F extends { value: string }
      ? string
      : true;

/** The flags that were given, with their checked values. */
export type Flags = { readonly [Name in FlagName]?: ValueOf<(typeof FLAGS)[Name]> };

const NO_REMOTE = "Windlass runs on this machine only.";
const NO_APPROVAL_FLAG = "Choose what the model may do with --sandbox, or set -c approval_policy=never.";

/** Flags of Codex that would do harm if they were ignored, each with what to do instead. */
export const REFUSED_FLAGS: Readonly<Record<string, string>> = {
  "--full-auto": "Use --sandbox workspace-write.",
  "-a": NO_APPROVAL_FLAG,
  "--ask-for-approval": NO_APPROVAL_FLAG,
  "--search": "Use -c web_search=live.",
  "--worktree": "Make one with `git worktree add DIR`, and pass --cd DIR.",
  "--cyber-access-program": "Leave it out, because Windlass cannot send it to a provider.",
  "--cloud": NO_REMOTE,
  "--env": NO_REMOTE,
  "--remote": NO_REMOTE,
  "--remote-auth-token-env": NO_REMOTE,
};
