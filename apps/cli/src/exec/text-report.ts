import type { Io } from "../io/io.ts";
import { banner, tokenCount } from "../progress/banner.ts";
import { createProgress, type Progress } from "../progress/progress.ts";
import { describeError } from "../text/notices.ts";
import { safeLines } from "../text/safe-text.ts";
import type { Report } from "./report.ts";

/** Plain `exec`: progress on stderr, and the answer alone on stdout. */
export function createTextReport(io: Io): Report {
  const { stdout, stderr } = io;
  let progress: Progress | undefined;
  return {
    start(session, prompt, reasoning) {
      stderr.write(banner(session, stderr.style));
      progress = createProgress(stderr, { cwd: session.info.cwd, reasoning });
      progress.prompt(session.mask(prompt));
    },
    event: (event) => progress?.event(event),
    end({ answer, error, usage }) {
      progress?.end();
      if (io.isBroken) return;
      if (usage.totalTokens > 0) stderr.write(`${stderr.style.dim(tokenCount(usage))}\n`);
      if (error) stderr.write(describeError(error, stderr.style));
      // If stdout and stderr share a terminal, the progress view has already shown the answer.
      if (answer === undefined || (stdout.isTerminal && stderr.isTerminal)) return;
      stdout.write(`${stdout.isTerminal ? safeLines(answer).join("\n") : answer}\n`);
    },
  };
}
