import { type HostMessage, MAX_DELAY_MS, type Script, type WorkerMessage } from "../messages.ts";
import type { Engine, EngineHost } from "./engine.ts";
import { ScriptStore } from "./script-store.ts";

const MAX_OUTPUT_LENGTH = 32 * 1024 * 1024;
const MAX_OUTPUT_CALLS = 50_000;
const MAX_ARGUMENT_LENGTH = 8 * 1024 * 1024;
const MAX_TIMERS = 10_000;
const STORE_FLUSH_MS = 50;
const IMAGE_URL = /^data:image\/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/]+={0,2}$/;

/** One script in its worker: it serves the prelude's requests, and drives the engine until the script ends. */
export class ScriptRun implements EngineHost {
  readonly #engine: Engine;
  readonly #script: Script;
  readonly #post: (message: WorkerMessage) => void;
  readonly #store: ScriptStore;
  readonly #timers = new Map<number, NodeJS.Timeout>();
  #state: "running" | "exiting" | "done" = "running";
  #errorsAtExit: string | undefined;
  #calls = 0;
  #outputCalls = 0;
  #outputLength = 0;
  #flushedAt = 0;

  constructor(engine: Engine, script: Script, post: (message: WorkerMessage) => void) {
    this.#engine = engine;
    this.#script = script;
    this.#post = post;
    this.#store = new ScriptStore(script.store);
  }

  start(): void {
    this.#enter(() => this.#engine.start(this.#script.source, this.#script.toolNames, this));
  }

  receive(message: Exclude<HostMessage, { type: "run" }>): void {
    if (message.type === "store") {
      this.#store.update(message.changes);
      return;
    }
    this.#calls--;
    this.#enter(() => this.#engine.deliver("settle", `[${message.id},${message.ok},${message.json}]`));
  }

  serve(name: string, args: unknown[]): string | undefined {
    if (this.#state === "running" && name === "exit") {
      this.#errorsAtExit = this.#engine.unhandledErrors();
      this.#state = "exiting";
    }
    if (this.#state !== "running") throw new Error("The script has ended.");
    return (this.#services[name] as (...args: unknown[]) => string | undefined)(...args);
  }

  shouldStop(): boolean {
    // A script that is stopped for its time never returns from the engine, and its writes would be lost.
    if (performance.now() - this.#flushedAt > STORE_FLUSH_MS) this.#flushStore();
    return this.#state !== "running";
  }

  readonly #services: Readonly<Record<string, (...args: never[]) => unknown>> = {
    catalog: (): string => this.#script.catalog,
    load: (key: string): string | undefined => this.#store.get(key),
    store: (key: string, json: string | null): void => this.#store.set(key, json),
    text: (text: string): void => this.#output({ type: "output", part: { type: "text", text } }, text.length),
    image: (url: string): void => {
      if (!IMAGE_URL.test(url)) {
        throw new TypeError(
          "image() takes a base64 data URL of a PNG, JPEG, GIF or WebP, {image_url} or an MCP image.",
        );
      }
      this.#output({ type: "output", part: { type: "image", url } }, url.length);
    },
    yield: (): void => {
      this.#flushStore();
      this.#output({ type: "yield" }, 0);
    },
    call: (id: number, name: string, json: string): void => {
      if (name.length + json.length > MAX_ARGUMENT_LENGTH) throw new RangeError("A tool's input may be at most 8 MiB.");
      this.#calls++;
      this.#post({ type: "call", id, name, json });
    },
    setTimer: (id: number, delay: number | null): void => {
      if (this.#timers.size >= MAX_TIMERS) throw new RangeError("A script may have at most 10,000 timers pending.");
      const fire = (): void => {
        this.#timers.delete(id);
        this.#enter(() => this.#engine.deliver("fire", String(id)));
      };
      // JSON turns an infinite delay into null.
      this.#timers.set(id, setTimeout(fire, Math.min(Math.max(delay ?? MAX_DELAY_MS, 0), MAX_DELAY_MS)));
    },
    clearTimer: (id: number): void => {
      clearTimeout(this.#timers.get(id));
      this.#timers.delete(id);
    },
  };

  #output(message: WorkerMessage, length: number): void {
    this.#outputLength += length;
    if (++this.#outputCalls <= MAX_OUTPUT_CALLS && this.#outputLength <= MAX_OUTPUT_LENGTH) this.#post(message);
    else this.#finish("The script wrote too much: it may output 32 MiB in 50,000 pieces.", false);
  }

  #enter(action: () => void): void {
    try {
      action();
      if (this.#engine.advance() || this.#state !== "running") this.#end();
      else if (this.#calls + this.#timers.size > 0) this.#flushStore();
      else this.#end("The script waits for a promise that nothing can settle.");
    } catch (error) {
      if (this.#state === "running") this.#finish(this.#engine.explain(error), true);
      else this.#end();
    }
  }

  /** Ends a script that threw nothing itself. An error that it never awaited still fails it. */
  #end(problem?: string): void {
    if (this.#state === "done") return;
    // The error that `exit()` throws to unwind the script is not a failure.
    this.#finish(this.#state === "exiting" ? this.#errorsAtExit : (this.#engine.unhandledErrors() ?? problem), true);
  }

  #flushStore(): void {
    this.#flushedAt = performance.now();
    const changes = this.#store.takeChanges();
    if (changes.size > 0) this.#post({ type: "store", changes });
  }

  /** `stopped` is false when the script's code is still on the stack, and may never return. */
  #finish(error: string | undefined, stopped: boolean): void {
    if (this.#state === "done") return;
    this.#state = "done";
    for (const timer of this.#timers.values()) clearTimeout(timer);
    this.#flushStore();
    this.#post({ type: "done", error, openCalls: this.#calls, reusable: stopped && !this.#engine.hasGrown() });
  }
}
