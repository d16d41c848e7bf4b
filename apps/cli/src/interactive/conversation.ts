import { setImmediate } from "node:timers/promises";
import type { ApprovalDecision, ApprovalRequest } from "@windlass/protocol";
import {
  loadCallDescriber,
  type OpenSessionOptions,
  openSession,
  WindlassError,
  type WindlassSession,
} from "@windlass/sdk";
import { historyUpdates } from "../display/history.ts";
import { DisplayReducer, shownReasoning } from "../display/reducer.ts";
import { formatPath, plural } from "../text/format.ts";
import type { InteractiveOptions } from "./index.ts";
import type { Ui } from "./ui.ts";
import { approvalBlock } from "./view/approval.ts";
import { notice } from "./view/messages.ts";
import { gap, hang, prose, stack } from "./view/rows.ts";
import { Transcript } from "./view/transcript.ts";

/** A session and its view. */
interface Opened {
  readonly session: WindlassSession;
  readonly reducer: DisplayReducer;
  readonly transcript: Transcript;
  /** The diff of each turn that changed files. */
  readonly diffs: string[];
}

const QUESTIONS = { command: "Run this command?", patch: "Apply this patch?", tool: "Allow this call?" };
/** The rows that the question and the spinner take from the screen. */
const QUESTION_ROWS = 12;

/** The session that the user is talking to, which `/new` and `/resume` replace. */
export class Conversation {
  /** What each session is opened with. It follows the user's choices, so that they outlast one session. */
  options: OpenSessionOptions;
  /** The effort chosen with the model. In `options` it would also hold for each model that is chosen later. */
  effort: string | undefined;
  opened: Opened | undefined;
  readonly #resumeCommand: string;
  readonly #ui: Ui;
  readonly #interrupt: () => void;
  #closed = false;

  /** `interrupt` is called when the user backs out of a request for approval. */
  constructor(ui: Ui, { sessionOptions, resumeCommand }: InteractiveOptions, interrupt: () => void) {
    this.#ui = ui;
    this.options = sessionOptions;
    this.#resumeCommand = resumeCommand;
    this.#interrupt = interrupt;
  }

  /** The open session and its view. */
  get current(): Opened {
    if (!this.opened) throw new WindlassError("session_closed", "The conversation is not open yet.");
    return this.opened;
  }

  /** Opens a session, with `resume` a stored one, and shows its past. On failure the present one stays open. */
  async open(resume = this.options.resume): Promise<void> {
    const { style, print, composer } = this.#ui;
    const session = await openSession({
      ...this.options,
      resume,
      approve: (request, { signal }) => this.#approve(request, signal),
    });
    if (this.#closed) return session.close();
    if (this.effort) session.update({ reasoningEffort: this.effort });
    await this.#leave();
    // A second session would write over the recording of the first.
    if (this.options.record !== undefined) print(notice(style, "Only this conversation is recorded, no later one."));
    this.options = { ...this.options, resume: undefined, fork: undefined, record: undefined };
    const reasoning = shownReasoning(this.options.settings?.config ?? {});
    const transcript = new Transcript(style, print);
    this.opened = { session, reducer: new DisplayReducer(reasoning), transcript, diffs: [] };
    const { provider, cwd } = session.info;
    print(
      stack(gap, hang(`${style.bold(style.cyan("Windlass"))} `, prose(`${formatPath(cwd)} · ${provider}`, style.dim))),
    );
    if (session.history.length === 0) return;
    for (const update of historyUpdates(session.history, reasoning, await loadCallDescriber())) {
      transcript.show(update);
      if (update.type === "prompt") composer.remember(update.text);
    }
  }

  /** Closes the session, which ends its turn and its commands. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.opened?.session.close();
  }

  /** Says how to come back to the session, if it has been stored. */
  printResumeHint(): void {
    const session = this.opened?.session;
    if (!session?.info.stored || session.history.length === 0) return;
    this.#ui.print(notice(this.#ui.style, `To continue, run: ${this.#resumeCommand} ${session.id}`));
  }

  async #leave(): Promise<void> {
    if (!this.opened) return;
    this.printResumeHint();
    await this.opened.session.close();
  }

  async #approve(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalDecision> {
    const { style, print, screen } = this.#ui;
    // Lets the events that came before the request be printed first.
    await setImmediate();
    const block = approvalBlock(style, request);
    print(block);
    const { columns, rows } = screen.terminal;
    const height = block(columns - 1).length;
    const long =
      height + QUESTION_ROWS > rows ? ` It takes ${plural(height, "row")}: scroll up to read all of it.` : "";
    const decision = await this.#ui.consent<ApprovalDecision>(
      {
        title: QUESTIONS[request.kind] + long,
        choices: [
          { value: "once", label: "Yes, once" },
          { value: "session", label: "Yes, and allow exactly this for the rest of the session" },
          { value: "deny", label: "No" },
        ],
        keys: "↑↓ choose · enter confirm · esc interrupt",
      },
      signal,
    );
    if (decision === undefined && !signal.aborted) this.#interrupt();
    if (decision === "once") print(notice(style, "You allowed it once."));
    if (decision === "session") print(notice(style, "You allowed it for this session."));
    return decision ?? "deny";
  }
}
