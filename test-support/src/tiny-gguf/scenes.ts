/**
 * Replies by trigger. The last trigger in the prompt picks the reply, also from inside a tool's output, which chains
 * steps. No trigger may contain another, and a reply should be over 20 bytes.
 */
export type Scenes = Readonly<Record<string, string>>;

/** Fires on every user message that holds no other trigger. */
export const USER_TRIGGER = "<|im_start|>user";

/** Its reply repeats until a limit ends it. */
export const LOOP_TRIGGER = "@loop";

/** The text of a reply that calls a tool. Servers parse it only if the request offers that tool. */
export function toolCall(name: string, args: unknown): string {
  return `<tool_call>\n{"name": "${name}", "arguments": ${JSON.stringify(args)}}\n</tool_call>`;
}

/** The scenes that every model has, unless a test replaces them. */
export const DEFAULT_SCENES: Scenes = {
  [USER_TRIGGER]: "Hello from the tiny model: café, 你好, 🙂.",
  "<tool_response>": "The tool has answered, so the work is done.",
  "@call": toolCall("read_file", { path: "hello.txt" }),
  "@two": `${toolCall("read_file", { path: "a.txt" })}\n${toolCall("read_file", { path: "b.txt" })}`,
  "@think": "<think>\nA short sum is wanted.\n</think>\n\nTwo and two make four.",
  "@mixed": `<think>\nThe file should say.\n</think>\n\nI will read it first.\n${toolCall("read_file", { path: "notes.txt" })}`,
  [LOOP_TRIGGER]: "Round and round it goes, never stopping. ",
};
