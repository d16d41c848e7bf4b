import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type SecretMask, type TurnContext, truncateMiddle } from "@windlass/protocol";
import { errorMessage, type JsonObject } from "@windlass/protocol/internal";
import { exitError, type Reply, readReply } from "./reply.ts";
import { runProgram } from "./run-program.ts";
import { GUARDS, type Hook, type HookEvent } from "./types.ts";

/** How long a closing session waits for what runs in the background. */
const CLOSING_MS = 5000;
const NOTIFY_MS = 60_000;
const NOTIFY_WAIT_MS = 25;
/** How much of a command, or of what it printed, a warning quotes. */
const QUOTED_TOKENS = 150;

/** Where hooks run, and what they are told of the session. */
export interface HookHost {
  readonly cwd: string;
  readonly secrets: SecretMask;
  env(): Record<string, string>;
  /** The fields that every hook's input has. */
  fields(event: HookEvent): JsonObject;
}

/** One way to see an event: the names that a matcher can choose it by, and the fields that such a hook gets. */
export interface View {
  readonly names?: readonly string[];
  readonly fields?: JsonObject;
}

/** What all hooks of one event ask for. */
interface Outcome extends Pick<Reply, "block" | "halts" | "ask" | "allows" | "context"> {
  /** The last `updatedInput`. */
  readonly update?: JsonObject;
}

/** Runs one session's hooks, and reports each failure. */
export class HookRunner {
  readonly #hooks: readonly Hook[];
  readonly #host: HookHost;
  readonly #closed = new AbortController();
  readonly #background = new Set<Promise<unknown>>();
  readonly #counts = new Map<string, number>();
  /** The warnings that came while no turn was running. */
  readonly #late: string[] = [];
  #warn: ((message: string) => void) | undefined;

  constructor(hooks: readonly Hook[], host: HookHost) {
    this.#hooks = hooks;
    this.#host = host;
    setMaxListeners(0, this.#closed.signal);
  }

  /** Says where warnings go from now on. With nowhere, they are kept for later. */
  reportTo(warn: ((message: string) => void) | undefined): void {
    this.#warn = warn;
    if (warn) for (const message of this.#late.splice(0)) warn(message);
  }

  /** A session drops a warning that it has given before, so a repeat gets a number. */
  warn(text: string): void {
    const count = (this.#counts.get(text) ?? 0) + 1;
    this.#counts.set(text, count);
    const message = count === 1 ? text : `${text} (${count} times)`;
    if (this.#warn) this.#warn(message);
    else this.#late.push(message);
  }

  /** Whether any hook would run on the event. Without views, any matcher counts. */
  has(event: HookEvent, views?: readonly View[]): boolean {
    return views ? this.#matching(event, views).length > 0 : this.#hooks.some((hook) => hook.event === event);
  }

  /** Runs the matching hooks at once. It never rejects: a guard that fails blocks. */
  async run(event: HookEvent, views: readonly View[], turn?: TurnContext): Promise<Outcome> {
    const agent = turn?.parent && { agent_id: turn.sessionId, agent_type: turn.parent.agent.role ?? "default" };
    const ofTurn = { ...(turn && event !== "SessionStart" && { turn_id: turn.turnId }), ...agent };
    const replies = await Promise.all(
      this.#matching(event, views).map(async ({ hook, view }): Promise<Reply> => {
        const input = { ...this.#host.fields(event), hook_event_name: event, ...ofTurn, ...view.fields };
        if (!hook.async) return this.#runOne(hook, input, turn?.signal);
        this.keep(this.#runOne(hook, input));
        return {};
      }),
    );
    const joined = (key: "block" | "ask" | "context"): string | undefined =>
      replies.flatMap((reply) => reply[key] || []).join("\n\n") || undefined;
    return {
      block: joined("block"),
      ask: joined("ask"),
      context: joined("context"),
      halts: replies.some((reply) => reply.halts),
      allows: replies.some((reply) => reply.allows),
      update: replies.findLast((reply) => reply.updatedInput)?.updatedInput,
    };
  }

  /** Starts the `notify` program, with the event as its last argument, and waits only for a quick failure. */
  async notify(argv: readonly string[], event: JsonObject): Promise<void> {
    const { cwd, env } = this.#host;
    const options = { cwd, env: env(), stdin: "", timeoutMs: NOTIFY_MS, signal: this.#closed.signal };
    const work = runProgram([...argv, JSON.stringify(event)], options)
      .then((result) => (result.exitCode === 0 ? undefined : Promise.reject(exitError(result))))
      .catch((error) => this.warn(`The notify program ${argv[0]} failed: ${this.#quote(errorMessage(error))}`));
    this.keep(work);
    await Promise.race([work, sleep(NOTIFY_WAIT_MS)]);
  }

  /** Lets work that never rejects go on until the session closes. */
  keep(work: Promise<unknown>): void {
    this.#background.add(work);
    void work.then(() => this.#background.delete(work));
  }

  /** Waits a little for what still runs, and then ends it. No turn is left to show a warning, so the process does. */
  async close(): Promise<void> {
    const timer = setTimeout(() => this.#closed.abort(), CLOSING_MS);
    await Promise.all(this.#background);
    clearTimeout(timer);
    this.reportTo((message) => process.emitWarning(message.replace(/\p{Cc}+/gu, " "), "Windlass"));
  }

  #matching(event: HookEvent, views: readonly View[]): { hook: Hook; view: View }[] {
    return this.#hooks.flatMap((hook) => {
      const { matcher } = hook;
      const view = hook.event === event && views.find(({ names }) => !matcher || names?.some((n) => matcher.test(n)));
      return view ? { hook, view } : [];
    });
  }

  #quote(text: string, limit = QUOTED_TOKENS): string {
    return truncateMiddle(this.#host.secrets.text(text), { mode: "tokens", limit });
  }

  async #runOne(hook: Hook, input: JsonObject, signal = this.#closed.signal): Promise<Reply> {
    const { event, command, timeoutMs, maxTokens } = hook;
    const env = this.#host.env();
    const shell = env.SHELL && /\/(ba|z)sh$/.test(env.SHELL) ? env.SHELL : "/bin/sh";
    try {
      const options = { cwd: this.#host.cwd, env, stdin: `${JSON.stringify(input)}\n`, timeoutMs, signal };
      const reply = readReply(event, await runProgram([shell, "-c", command], options));
      if (reply.message) this.warn(this.#quote(reply.message));
      const cut = (text: string | undefined): string | undefined => text && this.#quote(text, maxTokens);
      return { ...reply, block: cut(reply.block), context: cut(reply.context) };
    } catch (error) {
      const why = this.#quote(errorMessage(error));
      const isTurnOver = signal.aborted && signal !== this.#closed.signal;
      if (!isTurnOver) this.warn(`The ${event} hook \`${this.#quote(command)}\` failed: ${why}`);
      return GUARDS.includes(event) ? { block: `The hook that checks this failed: ${why}` } : {};
    }
  }
}
