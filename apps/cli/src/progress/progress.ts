import type { TurnEvent } from "@windlass/protocol";
import type { ReasoningKinds } from "../exec/report.ts";
import type { Output } from "../io/output.ts";
import { formatCount } from "../text/format.ts";
import { describeWarning, NOT_APPROVED } from "../text/notices.ts";
import { createCommandView } from "./commands.ts";
import { createSpeechView } from "./speech.ts";
import { createToolView } from "./tools.ts";
import { createTranscript } from "./transcript.ts";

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
  const transcript = createTranscript(output);

  function showNotice(event: TurnEvent): void {
    if (event.type === "warning") {
      transcript.block(describeWarning(event.message, style));
    } else if (event.type === "approval.resolved") {
      const isDenied = event.decision === "deny";
      transcript.print(isDenied ? describeWarning(NOT_APPROVED, style) : `${style.dim("  (approved)")}\n`);
    } else if (event.type === "compaction.started") {
      transcript.block(`${style.dim("Summarising the conversation to make room…")}\n`);
    } else if (event.type === "compaction.completed") {
      const sizes = `${formatCount(event.tokensBefore)} to ${formatCount(event.context.activeTokens)}`;
      transcript.print(`${style.dim(`Compacted from ${sizes} tokens.`)}\n`);
    }
  }

  const views = [
    createSpeechView(transcript, style, options.reasoning),
    createCommandView(transcript, style),
    createToolView(transcript, style, options.cwd),
    showNotice,
  ];
  return {
    prompt(text) {
      transcript.enter();
      transcript.excerpt(text, PROMPT_LINES, { mark: style.cyan("› "), margin: "  ", paint: style.bold });
    },
    event(event) {
      for (const view of views) view(event);
    },
    end: () => void transcript.enter(),
  };
}
