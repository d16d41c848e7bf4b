import { NO_USAGE, WindlassError } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import { openSession, type Review, type WindlassSession } from "@windlass/sdk";
import type { Invocation } from "../args/parse.ts";
import { loadSessionOptions, readImages, saveTrust } from "../args/session-options.ts";
import { shownReasoning } from "../display/reducer.ts";
import type { Io } from "../io/io.ts";
import { safeText } from "../text/safe-text.ts";
import { prepareAnswerFile } from "./answer-file.ts";
import { checkInsideGit } from "./git-check.ts";
import { createJsonReport } from "./json-report.ts";
import { readOutputSchema } from "./output-schema.ts";
import { readPrompt } from "./prompt.ts";
import type { Report } from "./report.ts";
import { readReviewTarget } from "./review-target.ts";
import { createTextReport } from "./text-report.ts";
import { denyUnattended } from "./unattended.ts";

/** How long a stopped turn has to end its commands and save its results. */
const STOP_GRACE_MS = 10_000;

/** What a run has reached so far. */
interface Reached {
  session?: WindlassSession;
  answer?: string;
  review?: Review;
}

async function runTurn(invocation: Invocation, io: Io, report: Report, reached: Reached): Promise<void> {
  const { flags } = invocation;
  const { "output-schema": schemaFile, "output-last-message": answerFile } = flags;
  const options = await loadSessionOptions(invocation);
  if (!flags["skip-git-repo-check"] && !flags.yolo) checkInsideGit(options.cwd);
  const output = schemaFile ? await readOutputSchema(schemaFile) : undefined;
  const saveAnswer = answerFile ? prepareAnswerFile(answerFile) : undefined;
  const images = await readImages(flags);
  const mayContinue = invocation.command === "exec resume" && images.length === 0;
  const target =
    invocation.command.endsWith("review") && (await io.unlessStopped(readReviewTarget(invocation, io.stderr)));
  const text = target ? "Review" : await io.unlessStopped(readPrompt(invocation.prompt, io.stderr, mayContinue));
  saveTrust(flags, options);
  const session = await openSession({ ...options, approve: denyUnattended, signal: io.signal });
  reached.session = session;
  try {
    const last = session.turns.at(-1);
    if (text === undefined && (!last || last.status === "completed")) {
      throw new WindlassError("invalid_argument", "The prompt is empty, and the conversation has no unfinished turn.", {
        hint: 'Give a prompt, as in windlass exec resume --last "Now add a test".',
      });
    }
    report.start(session, text ?? last?.prompt ?? "", shownReasoning(options.settings.config));
    let lastMessage: string | undefined;
    const how = { output, signal: io.signal };
    const review = target ? session.review(target, { signal: io.signal, model: flags.model }) : undefined;
    const turn =
      review ?? (text === undefined ? session.continue(how) : session.run([...images, { type: "text", text }], how));
    for await (const event of turn) {
      if (event.type === "message") lastMessage = event.text;
      report.event(event);
      const wait = io.caughtUp();
      if (wait) await wait;
    }
    reached.answer = (await turn).text;
    reached.review = (await review)?.output;
    // Readers take the last message for the answer, and the model's own may have had a code fence around the JSON.
    if (output && lastMessage !== reached.answer) report.event({ type: "message", text: reached.answer });
  } finally {
    await session.close();
  }
  saveAnswer?.(reached.answer);
}

/** `windlass exec`. The end is reported only once the commands have ended and every file is written. */
export async function exec(invocation: Invocation, io: Io): Promise<number> {
  const { json, deltas = false, timeout } = invocation.flags;
  const report = json ? createJsonReport(io, deltas) : createTextReport(io);
  io.trapSignals();
  // After a crash too, running commands must be ended and the output must get its last event.
  process.on("uncaughtException", (crash) => {
    io.stderr.write(`${safeText(String(crash?.stack ?? crash))}\n`);
    io.stop(toWindlassError(crash));
  });
  if (timeout) {
    const hint = "Raise --timeout, or ask for less at once.";
    const reason = new WindlassError("time_limit", `The run passed its time limit of ${timeout / 1000} s.`, { hint });
    setTimeout(() => io.stop(reason), timeout);
  }
  const reached: Reached = {};
  const error = await io.unlessStopped(runTurn(invocation, io, report, reached), STOP_GRACE_MS).then(
    () => undefined,
    (thrown: unknown) => toWindlassError(thrown),
  );
  report.end({ answer: reached.answer, review: reached.review, error, usage: reached.session?.usage ?? NO_USAGE });
  return error ? 1 : 0;
}
