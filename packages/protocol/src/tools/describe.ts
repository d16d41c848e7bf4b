import { isObject } from "../json.ts";

/**
 * What a call does. `command` runs a shell script, `input` types into a running command, `wait` waits for something
 * that an earlier call started, and `script` runs code that calls other tools.
 */
export type CallKind =
  "read" | "list" | "search" | "edit" | "command" | "input" | "wait" | "script" | "plan" | "fetch" | "agent" | "other";

/** How a call is shown to people. A front end needs neither the tool's name nor its arguments. */
export interface CallDescription {
  readonly kind: CallKind;
  /** What the call acts on, such as a path, a pattern or a script. It follows a verb that the front end chooses. */
  readonly subject: string;
  /** The files or folders that it reads or changes. A relative path starts at the session's folder. */
  readonly paths?: readonly string[];
  /** The running command that it types into or waits for. */
  readonly commandId?: number;
  /** What it does with a subagent. The subject is then the task or the message. */
  readonly agentAction?: "spawn" | "send" | "wait" | "close";
}

/** Describes a call from input that has not been validated. With no result, the tool's name and input are shown. */
export type DescribeCall = (input: unknown) => CallDescription | undefined;

/** A text or number argument of a call that has not been validated, or "". A freeform tool's text is its `input`. */
export function textArgument(input: unknown, key: string): string {
  const value = isObject(input) ? input[key] : key === "input" ? input : undefined;
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

/** The tool's own description of a call, or else one made of its name and input. It never throws. */
export function describeCall(name: string, input: unknown, describe?: DescribeCall): CallDescription {
  try {
    const description = describe?.(input);
    if (typeof description?.subject === "string") return description;
  } catch {
    // Input that the tool cannot describe is shown as it came. The call's result says what is wrong with it.
  }
  return { kind: "other", subject: callSummary(name, input) };
}

/** A tool's name, followed by its input when there is any. */
export function callSummary(name: string, input: unknown): string {
  let text: string;
  try {
    text = typeof input === "string" ? input : (JSON.stringify(input) ?? "");
  } catch {
    // A nested call can pass a value that has no JSON form.
    text = "";
  }
  return text === "" || text === "{}" ? name : `${name} ${text}`;
}
