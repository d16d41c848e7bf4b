import type { TurnEvent } from "@windlass/protocol";
import type { ReasoningKinds } from "../exec/report.ts";
import type { Style } from "../text/color.ts";
import { describeWarning, retryNotice } from "../text/notices.ts";
import type { Look, Transcript } from "./transcript.ts";

/** Shows the model's messages and reasoning as they arrive. */
export function createSpeechView(
  transcript: Transcript,
  style: Style,
  kinds: ReasoningKinds,
): (event: TurnEvent) => void {
  const message = { mark: style.magenta("• "), margin: "  " };
  const thought = { mark: style.dim("∴ "), margin: "  ", paint: (line: string) => style.dim(style.italic(line)) };
  let steps = 0;
  /** What this step's deltas have shown. Some servers send whole items only. */
  let streamed = "";

  function showDelta(key: string, text: string, look: Look): void {
    streamed += text;
    transcript.enter(`step ${steps} ${key}`);
    transcript.stream(text, look);
  }

  function showWhole(text: string, look: Look): void {
    // Sections are joined with line breaks that no delta holds, so the last line stands for the whole.
    const whole = text.trimEnd();
    if (streamed.includes(whole.slice(whole.lastIndexOf("\n") + 1))) return;
    transcript.enter();
    transcript.stream(text, look);
  }

  return (event) => {
    switch (event.type) {
      case "text.delta":
        showDelta(`text ${event.index}`, event.text, message);
        break;
      case "reasoning.delta":
        if (kinds.includes(event.kind)) showDelta(`${event.kind} ${event.index}`, event.text, thought);
        break;
      case "message":
        showWhole(event.text, message);
        break;
      case "reasoning":
        for (const kind of kinds) showWhole(event[kind], thought);
        break;
      case "retry":
        transcript.block(describeWarning(retryNotice(event) + (streamed && "\nThe partial reply is dropped."), style));
        streamed = "";
        break;
      case "step.completed":
        steps++;
        streamed = "";
    }
  };
}
