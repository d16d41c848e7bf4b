import {
  type Middleware,
  type ModelCall,
  type ModelEvent,
  type SecretMask,
  type SteerCall,
  type TurnAnswer,
  type TurnCall,
  type TurnEvent,
  textOf,
} from "@windlass/protocol";
import type { HookRunner } from "./runner.ts";

/** A hook that never lets a turn end would otherwise spend tokens without a limit. */
const MAX_CONTINUATIONS = 8;
/** The event is one argument, which the system limits to 128 KiB. Escaped, a character takes up to six bytes. */
const NOTIFY_CHARACTERS = 10_000;

const BLOCKED = "The prompt was blocked by a UserPromptSubmit hook: ";

type Next = (turn: TurnCall) => Promise<TurnAnswer>;

/** What the hooks of turns need of their session. */
export interface TurnHookOptions {
  readonly notify: readonly string[];
  readonly cwd: string;
  readonly secrets: SecretMask;
  /** The file that holds a conversation, or null. */
  transcript(sessionId: string): string | null;
}

/** Runs the hooks around turns and compactions, and `notify`. Subagents share the instance of their root. */
export class TurnHooks implements Middleware {
  readonly #runner: HookRunner;
  readonly #options: TurnHookOptions;
  readonly #started = new Set<string>();
  /** What `SessionStart` hooks have said that the model has not been given yet. */
  readonly #notes: string[] = [];
  /** The root's compaction, while it runs. */
  #compaction: { readonly trigger: string; isAnnounced: boolean } | undefined;
  /** True while the root's turn is a code review, which has no prompt of the user's and must not be made to go on. */
  isReviewing = false;

  constructor(runner: HookRunner, options: TurnHookOptions) {
    this.#runner = runner;
    this.#options = options;
  }

  /** Follows the root's events. */
  observe(event: TurnEvent): void {
    if (event.type === "compaction.started") {
      this.#compaction = { trigger: event.reason === "requested" ? "manual" : "auto", isAnnounced: false };
    } else if (event.type === "compaction.completed" && this.#compaction) {
      const { trigger } = this.#compaction;
      this.#runner.keep(this.#runner.run("PostCompact", [{ names: [trigger], fields: { trigger } }]));
    }
  }

  async turn(turn: TurnCall, next: Next): Promise<TurnAnswer> {
    const { parent } = turn;
    if (!parent) this.#runner.reportTo(turn.warn);
    if (parent ? parent.agent.kind.endsWith("review") : this.isReviewing) return next(turn);
    const prompt = this.#options.secrets.text(textOf(turn.input, "\n"));
    const block = await (parent ? this.#startChild(turn) : this.#startRoot(turn, prompt));
    if (block) {
      this.#runner.warn(BLOCKED + block);
      return { text: BLOCKED + block };
    }
    const answer = await this.#untilStopped(turn, next);
    await this.#notify(turn, prompt, answer.text);
    return answer;
  }

  async steer(call: SteerCall, next: (call: SteerCall) => Promise<void>): Promise<void> {
    const views = call.parent ? [] : [{ fields: { prompt: this.#options.secrets.text(call.text) } }];
    const { block, context } = await this.#runner.run("UserPromptSubmit", views, call);
    if (block) return this.#runner.warn(BLOCKED + block);
    await next(call);
    if (context) call.send(context);
  }

  model(call: ModelCall, next: (call: ModelCall) => AsyncIterable<ModelEvent>): AsyncIterable<ModelEvent> {
    const compaction = call.purpose === "compaction" && !call.parent ? this.#compaction : undefined;
    if (!compaction || compaction.isAnnounced) return next(call);
    compaction.isAnnounced = true;
    this.#runner.reportTo(call.warn);
    return this.#compact(call, compaction.trigger, next(call));
  }

  async *#compact(call: ModelCall, trigger: string, events: AsyncIterable<ModelEvent>): AsyncIterable<ModelEvent> {
    await this.#runner.run("PreCompact", [{ names: [trigger], fields: { trigger } }], call);
    for await (const event of events) {
      if (event.type === "completed") {
        const note = await this.#sessionStart(call, "compact");
        if (note && (trigger === "manual" || !call.send(note))) this.#notes.push(note);
      }
      yield event;
    }
  }

  async #sessionStart(call: TurnCall | ModelCall, source: string): Promise<string | undefined> {
    return (await this.#runner.run("SessionStart", [{ names: [source], fields: { source } }], call)).context;
  }

  #isFirst({ sessionId }: TurnCall): boolean {
    return this.#started.size < this.#started.add(sessionId).size;
  }

  /** Gives the reason, if the prompt is blocked. */
  async #startRoot(turn: TurnCall, prompt: string): Promise<string | undefined> {
    const note =
      this.#isFirst(turn) && (await this.#sessionStart(turn, turn.history.length > 0 ? "resume" : "startup"));
    if (note) this.#notes.push(note);
    const views = turn.input.length > 0 ? [{ fields: { prompt } }] : [];
    const { block, context } = await this.#runner.run("UserPromptSubmit", views, turn);
    if (!block) this.#tell(turn, [...this.#notes.splice(0), context]);
    return block;
  }

  async #startChild(turn: TurnCall): Promise<undefined> {
    if (!this.#isFirst(turn)) return;
    const { context } = await this.#runner.run("SubagentStart", [{ names: [roleOf(turn)] }], turn);
    this.#tell(turn, [context]);
  }

  #tell(turn: TurnCall, notes: readonly (string | undefined)[]): void {
    const text = notes.filter(Boolean).join("\n\n");
    if (text) turn.addContext({ key: `hook:${turn.turnId}`, role: "developer", text });
  }

  /** Runs the turn, and makes it go on for as long as a hook blocks its end. */
  async #untilStopped(turn: TurnCall, next: Next): Promise<TurnAnswer> {
    const event = turn.parent ? "SubagentStop" : "Stop";
    const own = turn.parent && { agent_transcript_path: this.#options.transcript(turn.sessionId) };
    let answer = await next(turn);
    for (let round = 0; ; round++) {
      const fields = { ...own, stop_hook_active: round > 0, last_assistant_message: answer.text };
      const { block, halts } = await this.#runner.run(event, [{ names: [roleOf(turn)], fields }], turn);
      if (!block || halts) return answer;
      if (round === MAX_CONTINUATIONS) {
        this.#runner.warn(
          `The turn ended although a ${event} hook still blocked it after ${round} more tries: ${block}`,
        );
        return answer;
      }
      const note = `<hook_prompt hook_run_id="${turn.turnId}:${round}">${block}</hook_prompt>`;
      answer = await next({ ...turn, input: [], context: [note] });
    }
  }

  async #notify(turn: TurnCall, prompt: string, answer: string): Promise<void> {
    const { notify, cwd, secrets } = this.#options;
    if (notify.length === 0) return;
    const cut = (text: string): string => secrets.text(text).slice(0, NOTIFY_CHARACTERS).toWellFormed();
    await this.#runner.notify(notify, {
      type: "agent-turn-complete",
      "thread-id": turn.sessionId,
      "turn-id": turn.turnId,
      cwd,
      ...(!turn.parent && { client: "windlass" }),
      "input-messages": prompt ? [cut(prompt)] : [],
      "last-assistant-message": cut(answer),
    });
  }
}

function roleOf({ parent }: TurnCall): string {
  return parent?.agent.role ?? "default";
}
