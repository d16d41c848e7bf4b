import { asObject, asText, isObject, type JsonObject, parseJson } from "@windlass/protocol/internal";
import type { ProgramResult } from "./run-program.ts";
import { GUARDS, type HookEvent } from "./types.ts";

/** What one hook asks for. */
export interface Reply {
  /** Why it blocks. */
  readonly block?: string;
  /** It wants the turn to end, which on `Stop` overrules another hook's block. */
  readonly halts?: boolean;
  /** Why the user should be asked first. */
  readonly ask?: string;
  readonly allows?: boolean;
  readonly updatedInput?: JsonObject;
  /** Text for the model. */
  readonly context?: string;
  /** Text for the user. */
  readonly message?: string;
}

const NO_REASON = "The hook gave no reason.";
const TAKES_PLAIN_TEXT: readonly HookEvent[] = ["SessionStart", "UserPromptSubmit", "SubagentStart"];
const DECISIONS: readonly unknown[] = ["allow", "approve", "ask", "block", "deny"];

/** The error for a program that ended with a code that means nothing else. */
export function exitError({ exitCode, stderr }: ProgramResult): Error {
  return new Error(`it exited with code ${exitCode}${stderr && `: ${stderr}`}`);
}

/** Reads a hook's exit code and output. It throws a phrase if the hook failed, or its reply cannot be understood. */
export function readReply(event: HookEvent, result: ProgramResult): Reply {
  const { exitCode, stdout, stderr } = result;
  if (exitCode === 2) return { block: stderr || stdout || NO_REASON };
  if (exitCode !== 0) throw exitError(result);
  const json = parseJson(stdout);
  if (!isObject(json)) {
    // A guard's decision must not be lost among lines that it has logged.
    const holdsJson = GUARDS.includes(event) ? /^\s*\{/m.test(stdout) : /^\{\s*"/.test(stdout);
    if (holdsJson) throw new Error("its output is not one valid JSON object");
    return TAKES_PLAIN_TEXT.includes(event) ? { context: stdout } : {};
  }
  const own = { ...json, ...asObject(json.hookSpecificOutput) };
  const verdict = asObject(own.decision);
  const decisions = [
    own.permissionDecision,
    verdict.behavior ?? own.decision,
    json.decision === "block" ? "block" : null,
  ].filter((decision) => decision != null);
  if (!decisions.every((decision) => DECISIONS.includes(decision))) throw new Error("its decision is not a known one");
  if (own.updatedInput != null && !isObject(own.updatedInput)) throw new Error("its updatedInput is not an object");
  const halts = json.continue === false;
  const reason =
    [own.permissionDecisionReason, verdict.message, own.reason, own.stopReason].map(asText).find(Boolean) ?? NO_REASON;
  return {
    block: halts || decisions.includes("block") || decisions.includes("deny") ? reason : undefined,
    halts,
    ask: decisions.includes("ask") ? reason : undefined,
    allows: decisions.includes("allow") || decisions.includes("approve"),
    updatedInput: isObject(own.updatedInput) ? own.updatedInput : undefined,
    context: asText(own.additionalContext),
    message: asText(own.systemMessage),
  };
}
