import { basename } from "node:path";
import type { ModelInfo } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { type OpenSessionOptions, openSession, WindlassError, type WindlassSession } from "@windlass/sdk";
import { loadCallDescriber } from "@windlass/sdk/internal";
import type { CliSessionOptions } from "../args/session-options.ts";
import { historyUpdates } from "../display/history.ts";
import { DisplayReducer, shownReasoning } from "../display/reducer.ts";
import { formatPath } from "../text/format.ts";
import { askApproval } from "./approve.ts";
import { Memory } from "./memory.ts";
import { withoutNotes } from "./notes.ts";
import type { InteractiveOptions } from "./options.ts";
import type { Ui } from "./ui.ts";
import { notice, warning } from "./view/messages.ts";
import { gap, hang, prose, stack } from "./view/rows.ts";
import { Transcript } from "./view/transcript.ts";

/** A session and its view. */
interface Opened {
  readonly session: WindlassSession;
  readonly reducer: DisplayReducer;
  readonly transcript: Transcript;
  /** The diff of each turn that changed files. */
  readonly diffs: string[];
  /** What the model is told with the next prompt, such as a command that the user ran. */
  readonly notes: string[];
  /** The model that last read the conversation. */
  lastModel: ModelInfo;
}

/** Which stored conversation a session starts from. With neither, it is a new one. */
type Start = Pick<OpenSessionOptions, "resume" | "fork">;

/** The session that the user is talking to, which `/new`, `/fork` and `/resume` replace. */
export class Conversation {
  /** What each session is opened with. It follows the user's choices, so that they outlast one session. */
  options: CliSessionOptions;
  /**
   * The effort that was chosen with the model. It is kept out of `options`, where it would apply to later models too.
   */
  effort: string | undefined;
  opened: Opened | undefined;
  readonly memory: Memory;
  readonly #resumeCommand: string;
  readonly #ui: Ui;
  readonly #interrupt: () => void;
  #closed = false;

  /** `interrupt` is called when the user backs out of a request for approval. */
  constructor(ui: Ui, { sessionOptions, resumeCommand }: InteractiveOptions, interrupt: () => void) {
    this.#ui = ui;
    this.options = sessionOptions;
    this.memory = new Memory(sessionOptions.settings, sessionOptions.ephemeral === true);
    this.#resumeCommand = resumeCommand;
    this.#interrupt = interrupt;
  }

  /** The open session and its view. */
  get current(): Opened {
    if (!this.opened) throw new WindlassError("session_closed", "The conversation is not open yet.");
    return this.opened;
  }

  /** Opens a session, and shows the past of one that is resumed. On failure the present one stays open. */
  async open({ resume, fork }: Start = {}): Promise<void> {
    const ui = this.#ui;
    const { style, print } = ui;
    const session: WindlassSession = await openSession({
      ...this.options,
      resume,
      fork,
      approve: async (request, { signal }) => {
        const decision = await askApproval(ui, request, session.projectRules, signal);
        if (decision === undefined && !signal.aborted) this.#interrupt();
        return decision ?? "deny";
      },
    });
    if (!resume && !fork) await this.#useRememberedModel(session);
    if (this.#closed) return session.close();
    if (this.effort) session.update({ reasoningEffort: this.effort });
    const previous = this.opened?.session;
    this.printResumeHint();
    // A second session would write over the recording of the first.
    if (this.options.record !== undefined)
      print(notice(style, "Only this conversation is recorded. Later ones in this run are not."));
    this.options = { ...this.options, record: undefined };
    const reducer = new DisplayReducer(shownReasoning(this.options.settings.config));
    const transcript = new Transcript(style, print);
    this.opened = { session, reducer, transcript, diffs: [], notes: [], lastModel: session.model };
    const { provider, cwd } = session.info;
    ui.attention.subject = `${basename(cwd)} · Windlass`;
    print(
      stack(gap, hang(`${style.bold(style.cyan("Windlass"))} `, prose(`${formatPath(cwd)} · ${provider}`, style.dim))),
    );
    await Promise.all([previous?.close(), resume && this.#showPast()]);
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

  async #showPast(): Promise<void> {
    const { session, transcript } = this.current;
    const [describe] = await Promise.all([loadCallDescriber(), this.#ui.loadStyles()]);
    const items = await session.transcript();
    for (const update of historyUpdates(items, shownReasoning(this.options.settings.config), describe)) {
      const shown = update.type === "prompt" ? { ...update, text: withoutNotes(update.text) } : update;
      transcript.show(shown);
      if (shown.type === "prompt") this.#ui.composer.remember(shown.text);
    }
    transcript.show({ type: "turn.ended" });
    if (session.history.some((item) => item.type === "message" && item.source === "summary")) {
      this.#ui.print(
        notice(this.#ui.style, "The conversation has been compacted, so the model sees a summary of its start."),
      );
    }
  }

  /** A model that a flag, a profile or a recording names wins over the one that `/model` chose in an earlier run. */
  async #useRememberedModel(session: WindlassSession): Promise<void> {
    const { model, replay, settings } = this.options;
    if (model || replay || settings.overridden.includes("model")) return;
    try {
      const choice = this.memory.model(session.info.provider);
      if (choice) await session.setModel(choice.model, { effort: choice.effort });
    } catch (error) {
      this.#ui.print(warning(this.#ui.style, `The model that you last chose cannot be used: ${errorMessage(error)}`));
    }
  }
}
