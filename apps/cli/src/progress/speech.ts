import type { Update } from "../display/items.ts";
import type { Style } from "../text/color.ts";
import { describeWarning } from "../text/notices.ts";
import type { Log, Look } from "./log.ts";

type Speech = Extract<Update, { type: "delta" | "message" | "reasoning" | "retry" | "response.ended" }>;

/** Shows the model's messages and reasoning as they arrive. */
export function createSpeechView(log: Log, style: Style): (update: Speech) => void {
  const looks = {
    answer: { mark: style.magenta("• "), margin: "  " },
    reasoning: { mark: style.dim("∴ "), margin: "  ", paint: (line: string) => style.dim(style.italic(line)) },
  };
  let responses = 0;
  /** What this response's deltas have shown. Some servers send whole items only. */
  let streamed = "";

  function showWhole(text: string, look: Look): void {
    // The whole text has line breaks between sections that the deltas lack, so only the last line is compared.
    const whole = text.trimEnd();
    if (streamed.includes(whole.slice(whole.lastIndexOf("\n") + 1))) return;
    log.enter();
    log.stream(text, look);
  }

  return (update) => {
    switch (update.type) {
      case "delta":
        streamed += update.text;
        log.enter(`response ${responses} ${update.key}`);
        log.stream(update.text, looks[update.voice]);
        break;
      case "message":
        showWhole(update.text, looks.answer);
        break;
      case "reasoning":
        for (const section of update.sections) showWhole(section, looks.reasoning);
        break;
      case "retry":
        log.block(describeWarning(update.text + (streamed && "\nThe partial reply is dropped."), style));
        streamed = "";
        break;
      case "response.ended":
        responses++;
        streamed = "";
    }
  };
}
