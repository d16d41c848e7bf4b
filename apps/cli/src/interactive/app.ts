import { matchesKey } from "@earendil-works/pi-tui";
import type { ImagePart, TokenStatus } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import type { Turn } from "@windlass/sdk";
import { shortLine } from "../text/safe-text.ts";
import { COMMANDS, parseCommand } from "./commands/commands.ts";
import type { CommandContext } from "./commands/context.ts";
import { askFolderTrust } from "./commands/permissions.ts";
import { pickConversation } from "./commands/resume.ts";
import { Conversation } from "./conversation.ts";
import type { InteractiveOptions } from "./index.ts";
import { Outbox } from "./outbox.ts";
import type { Ui } from "./ui.ts";
import { failure, notice, userMessage, warning } from "./view/messages.ts";
import { type Block, gap, row, stack } from "./view/rows.ts";
import { footer, spinnerLine } from "./view/status-lines.ts";

/** The conversation loop: it takes what the user sends, one text at a time, and runs it as a command or a turn. */
export class App implements CommandContext {
  readonly ui: Ui;
  readonly conversation: Conversation;
  readonly #outbox = new Outbox();
  #images: readonly ImagePart[] = [];
  #turn: Turn | undefined;
  #interrupted = false;
  #busy: { readonly label: string | undefined; readonly since: number } | undefined;
  /** Counting takes a pass over history, so it is done when the context changes and not for each frame. */
  #context: TokenStatus | undefined;
  #quitArmed = false;
  #exit: ((code: number) => void) | undefined;

  constructor(ui: Ui, options: InteractiveOptions) {
    this.ui = ui;
    this.conversation = new Conversation(ui, options, () => this.#interrupt());
    ui.composer.onSubmit = (text) => this.#submit(text);
    ui.content = {
      activity: (width, height) => this.#activity(width, height),
      footer: (width) => this.#footer(width),
      handleKey: (key) => this.#handleKey(key),
    };
  }

  /** Runs until the user quits, and gives the exit code. */
  run(options: InteractiveOptions): Promise<number> {
    return new Promise((resolve, reject) => {
      this.#exit = resolve;
      this.#loop(options).catch(reject);
    });
  }

  /** Ends {@link run}. What was typed and not sent is left on the screen. */
  quit(code = 0): void {
    if (!this.#exit) return;
    const { style, print, composer } = this.ui;
    const transcript = this.conversation.opened?.transcript;
    if (transcript) print((width) => transcript.render(width, Number.POSITIVE_INFINITY));
    for (const text of [...this.#outbox.takeAll(), composer.text]) if (text) print(notice(style, `Not sent: ${text}`));
    this.conversation.printResumeHint();
    this.#exit(code);
    this.#exit = undefined;
  }

  async wait<Result>(label: string | undefined, work: Promise<Result>): Promise<Result> {
    this.#busy = { label, since: performance.now() };
    try {
      return await this.ui.animate(work);
    } finally {
      this.#busy = undefined;
    }
  }

  async follow(turn: Turn): Promise<void> {
    this.#turn = turn;
    try {
      await this.wait(undefined, this.#read(turn));
    } finally {
      this.#turn = undefined;
      this.#interrupted = false;
    }
  }

  async #loop({ prompt, images = [], pickConversation: pick }: InteractiveOptions): Promise<void> {
    this.#images = images;
    const resume = pick ? await pickConversation(this, pick !== true && pick.all === true) : undefined;
    if (pick && resume === undefined) return this.quit();
    await this.wait("Starting", this.conversation.open(resume));
    if (!this.#exit || !(await askFolderTrust(this))) return this.quit();
    this.ui.composer.complete(COMMANDS, this.conversation.current.session.info.cwd);
    if (prompt) {
      this.ui.composer.remember(prompt);
      await this.#attempt(() => this.#prompt(prompt));
    }
    while (this.#exit) {
      this.#context = this.conversation.current.session.tokenStatus();
      this.ui.screen.requestRender();
      const text = await this.#outbox.next();
      const call = parseCommand(text);
      await this.#attempt(() => (call?.command ? call.command.run(this, call.args) : this.#prompt(text)));
    }
  }

  async #attempt(action: () => void | Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.ui.print(failure(this.ui.style, toWindlassError(error)));
    }
  }

  #submit(text: string): void {
    const call = parseCommand(text);
    const { style, print } = this.ui;
    if (!call) this.#outbox.send(text, this.#turn);
    else if (!call.command) print(warning(style, `There is no command ${text}. /help lists them.`));
    else if (!call.command.immediate) this.#outbox.send(text);
    else {
      print(userMessage(style, text));
      void this.#attempt(() => call.command?.run(this, call.args));
    }
  }

  #prompt(text: string): Promise<void> {
    const { session } = this.conversation.current;
    const images = this.#images;
    this.#images = [];
    this.#context = session.tokenStatus();
    this.ui.print(userMessage(this.ui.style, text, images.length));
    return this.follow(session.run([{ type: "text", text }, ...images]));
  }

  async #read(turn: Turn): Promise<void> {
    const { reducer, transcript, diffs } = this.conversation.current;
    for await (const event of turn) {
      const update = reducer.reduce(event);
      if (update) transcript.show(update);
      if (event.type === "turn.diff") diffs.push(event.diff);
      if ("context" in event) this.#context = event.context;
      if (event.type === "turn.steered") this.#outbox.steered();
      if (event.type === "turn.failed") this.ui.composer.restore(this.#outbox.takeAll());
      this.ui.screen.requestRender();
    }
  }

  #interrupt(): void {
    this.#interrupted = true;
    void this.#turn?.cancel();
  }

  #handleKey(key: string): boolean {
    const { composer } = this.ui;
    const quitArmed = this.#quitArmed;
    this.#quitArmed = false;
    if (matchesKey(key, "escape") && this.#turn && !composer.isCompleting) this.#interrupt();
    else if (matchesKey(key, "ctrl+d") && composer.text === "") this.quit();
    else if (!matchesKey(key, "ctrl+c")) return false;
    else if (this.#turn && !this.#interrupted) this.#interrupt();
    else if (composer.text !== "") composer.clear();
    else if (quitArmed) this.quit();
    else this.#quitArmed = true;
    return true;
  }

  #activity(width: number, height: number): string[] {
    const { style, isAsking } = this.ui;
    const transcript = this.conversation.opened?.transcript;
    const queued = this.#outbox.texts.map((text) => row(style.dim(`  ↳ ${shortLine(text, 1000)}`)));
    const status = stack(!isAsking && this.#spinner(), transcript?.retryNotice, ...queued)(width);
    // A question is about what was printed last, so nothing may come between the two.
    const running = isAsking ? [] : (transcript?.render(width, height - status.length) ?? []);
    return [...running, ...status];
  }

  #spinner(): Block | undefined {
    if (!this.#busy) return undefined;
    const label = this.#interrupted ? "Interrupting" : (this.#busy.label ?? this.conversation.current.reducer.activity);
    const hint = this.#turn && !this.#interrupted ? "esc to interrupt" : undefined;
    return stack(gap, spinnerLine(this.ui.style, label, performance.now() - this.#busy.since, hint));
  }

  #footer(width: number): readonly string[] {
    const { style } = this.ui;
    const session = this.conversation.opened?.session;
    if (this.#quitArmed) return [style.yellow("  Press Ctrl-C again to quit.")];
    return session && this.#context ? footer(style, session.info, this.#context)(width) : [""];
  }
}
