import type { TurnEvent } from "@windlass/protocol";
import type { Update } from "../display/items.ts";
import { DisplayReducer, type ReasoningKinds } from "../display/reducer.ts";
import type { Output } from "../io/output.ts";
import { describeWarning } from "../text/notices.ts";
import { safeLine } from "../text/safe-text.ts";
import { createCallView } from "./calls.ts";
import { createCommandView } from "./commands.ts";
import { createLog } from "./log.ts";
import { createSpeechView } from "./speech.ts";

const PROMPT_LINES = 20;

/** A turn as a person reads it. */
export interface Progress {
  prompt(text: string): void;
  event(event: TurnEvent): void;
  /** Ends the last line, and leaves a blank one. */
  end(): void;
}

/** Shows a turn as it goes, without moving the cursor, so that it reads the same in a terminal and in a log. */
export function createProgress(output: Output, options: { cwd: string; reasoning: ReasoningKinds }): Progress {
  const { style } = output;
  const reducer = new DisplayReducer(options.reasoning);
  const log = createLog(output);
  const showSpeech = createSpeechView(log, style);
  const showCommand = createCommandView(log, style);
  const showCall = createCallView(log, style, options.cwd);

  function prompt(text: string): void {
    log.enter();
    log.excerpt(text, PROMPT_LINES, { mark: style.cyan("› "), margin: "  ", paint: style.bold });
  }

  function show(update: Update | undefined): void {
    if (!update) return;
    switch (update.type) {
      case "prompt":
        prompt(update.text);
        break;
      case "command":
        showCommand(update);
        break;
      case "call":
        showCall(update);
        break;
      case "web_search":
        log.block(`${style.cyan("→")} ${style.bold(safeLine(`web search: ${update.query ?? ""}`))}\n`);
        break;
      case "compaction.started":
        log.block(`${style.dim(update.text)}\n`);
        break;
      case "notice": {
        const { level, text } = update;
        log.block(level === "warning" ? describeWarning(text, style) : `${style.dim(safeLine(text))}\n`);
        break;
      }
      case "turn.started":
      case "turn.ended":
        break;
      default:
        showSpeech(update);
    }
  }

  return { prompt, event: (event) => show(reducer.reduce(event)), end: () => void log.enter() };
}
