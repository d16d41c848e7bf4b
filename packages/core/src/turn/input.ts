import { type ContentPart, type InputMessage, type SecretMask, textOf, WindlassError } from "@windlass/protocol";
import { isContent } from "../history/messages.ts";
import type { TurnInput } from "../session/types.ts";
import type { TurnScope } from "./turn-scope.ts";

/** A prompt as history holds it. Known secrets are masked here too, since history is sent and stored. */
export function userMessage(input: TurnInput, secrets: SecretMask): InputMessage {
  const parts: readonly ContentPart[] = typeof input === "string" ? [{ type: "text", text: input }] : input;
  if (!isContent(parts)) {
    throw new WindlassError("invalid_argument", "A prompt is a string, or a list of text and image parts.");
  }
  if (parts.every((part) => part.type === "text" && part.text.trim() === "")) {
    throw new WindlassError("invalid_argument", "The prompt is empty.");
  }
  const content = parts.map(
    (part): ContentPart =>
      part.type === "text"
        ? { type: "text", text: secrets.text(part.text.toWellFormed()) }
        : { type: "image", url: part.url },
  );
  return { type: "message", role: "user", content };
}

/** Reports the messages given to `steer` that are about to enter history. */
export function reportSteering({ state, events }: TurnScope): void {
  for (const { content, source } of state.conversation.queue) {
    if (source === undefined) events.push({ type: "turn.steered", text: textOf(content) });
  }
}
