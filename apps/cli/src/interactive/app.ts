import type { ImagePart } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import { readImage, type Turn } from "@windlass/sdk";
import { COMMANDS, parseCommand } from "./commands/commands.ts";
import type { CommandContext } from "./commands/context.ts";
import { askFolderTrust } from "./commands/permissions.ts";
import { offerToContinue, pickConversation } from "./commands/resume.ts";
import { runShell } from "./commands/shell.ts";
import { Conversation } from "./conversation.ts";
import type { Action } from "./keys.ts";
import { LiveArea } from "./live-area.ts";
import type { InteractiveOptions } from "./options.ts";
import { Outbox } from "./outbox.ts";
import type { Ui } from "./ui.ts";
import { failure, notice, userMessage, warning } from "./view/messages.ts";
import { Work } from "./work.ts";

/** The conversation loop: it takes what the user sends, one text at a time, and runs it as a command or a turn. */
export class App implements CommandContext {
  readonly ui: Ui;
  readonly conversation: Conversation;
  readonly #outbox = new Outbox();
  #images: readonly ImagePart[] = [];
  #turn: Turn<unknown> | undefined;
  readonly #work: Work;
  #exit: ((code: number) => void) | undefined;

  constructor(ui: Ui, options: InteractiveOptions) {
    this.ui = ui;
    this.#work = new Work(ui);
    this.conversation = new Conversation(ui, options, () => this.#work.interrupt());
    ui.composer.onSubmit = (text) => this.#submit(text);
    const perform = (action: Action): void => void this.#attempt(() => action(this));
    ui.content = new LiveArea({ context: this, work: this.#work, outbox: this.#outbox, perform });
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
    this.#work.interrupt();
    if (transcript) print((width) => transcript.render(width, Number.POSITIVE_INFINITY));
    for (const text of [...this.#outbox.takeAll(), composer.text]) if (text) print(notice(style, `Not sent: ${text}`));
    this.conversation.printResumeHint();
    this.#exit(code);
    this.#exit = undefined;
  }

  wait<Result>(label: string, work: Promise<Result>, cancel?: () => void): Promise<Result> {
    return this.#work.wait(() => label, work, cancel);
  }

  async follow(turn: Turn<unknown>): Promise<void> {
    const { current } = this.conversation;
    current.lastModel = current.session.model;
    this.#turn = turn;
    this.ui.attention.set("working");
    try {
      await this.#work.wait(
        () => current.reducer.activity,
        this.#read(turn),
        () => void turn.cancel(),
      );
    } finally {
      this.#turn = undefined;
    }
  }

  async prompt(text: string): Promise<void> {
    const { ui } = this;
    const { session, notes } = this.conversation.current;
    const reading = Promise.all(ui.composer.images.pathsIn(text).map((path) => readImage(path)));
    const [dropped] = await Promise.all([reading, ui.loadStyles()]).catch((error: unknown) => {
      ui.composer.restore([text]);
      throw error;
    });
    const images = [...this.#images, ...dropped];
    this.#images = [];
    ui.print(userMessage(ui.style, text, images.length));
    const texts = [text, ...notes.splice(0)].map((part) => ({ type: "text", text: part }) as const);
    await this.follow(session.run([...texts, ...images]));
  }

  async #loop({ prompt, images = [], pickConversation: pick, sessionOptions }: InteractiveOptions): Promise<void> {
    const { ui, conversation } = this;
    this.#images = images;
    const resume = pick ? await pickConversation(this, pick !== true && pick.all === true) : sessionOptions.resume;
    if (pick && resume === undefined) return this.quit();
    await this.#attempt(() => conversation.memory.loadPrompts());
    for (const text of conversation.memory.prompts(sessionOptions.cwd)) ui.composer.remember(text);
    await this.wait("Starting", conversation.open({ resume }));
    if (!this.#exit || !(await askFolderTrust(this))) return this.quit();
    ui.composer.complete(COMMANDS, conversation.current.session.info.cwd, () =>
      conversation.current.session.listSkills(),
    );
    this.#measure();
    if (prompt) {
      ui.composer.remember(prompt);
      this.#keep(prompt);
      await this.#attempt(() => this.prompt(prompt));
    } else await this.#attempt(() => offerToContinue(this));
    while (this.#exit) {
      this.#measure();
      const text = await this.#outbox.next();
      await this.#attempt(() => this.#perform(text));
    }
  }

  /** Counting tokens takes a pass over history, so it is not done for each frame. */
  #measure(): void {
    const { reducer, session } = this.conversation.current;
    reducer.context = session.tokenStatus();
    this.ui.screen.requestRender();
  }

  #perform(text: string): void | Promise<void> {
    const call = parseCommand(text);
    if (call && "command" in call) return call.command.run(this, call.args);
    return text.startsWith("!") ? runShell(this, text) : this.prompt(text);
  }

  /** Keeps what the user sent for later runs. */
  #keep(text: string): void {
    const { memory, opened, options } = this.conversation;
    if (opened) void this.#attempt(() => memory.addPrompt(options.cwd, opened.session.mask(text)));
  }

  async #attempt(action: () => void | Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.ui.print(failure(this.ui.style, toWindlassError(error)));
    }
    this.ui.screen.requestRender();
  }

  #submit(text: string): void {
    const call = parseCommand(text);
    const { style, print, composer } = this.ui;
    if (!call) {
      // Steering carries only text, so a command or an image waits for the turn to end.
      const canSteer = !text.startsWith("!") && composer.images.pathsIn(text).length === 0;
      this.#outbox.send(text, canSteer ? this.#turn : undefined);
      this.#keep(text);
    } else if ("mistake" in call) print(warning(style, call.mistake));
    else if (!call.command.immediate) this.#outbox.send(text);
    else {
      print(userMessage(style, text));
      void this.#attempt(() => call.command.run(this, call.args));
    }
  }

  async #read(turn: Turn<unknown>): Promise<void> {
    const { reducer, transcript, diffs } = this.conversation.current;
    for await (const event of turn) {
      const update = reducer.reduce(event);
      if (update) transcript.show(update);
      if (event.type === "turn.diff") diffs.push(event.diff);
      if (update?.type === "prompt") this.#outbox.steered(update.text);
      if (update?.type === "turn.ended") {
        if (update.error) this.ui.composer.restore(this.#outbox.takeAll());
        this.ui.attention.set(this.#work.interrupted || this.#outbox.texts.length > 0 ? "idle" : "done");
      }
      this.ui.screen.requestRender();
    }
  }
}
