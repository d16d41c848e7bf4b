import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "@windlass/sdk";
import { appendHomeLog, readHomeLog } from "@windlass/sdk/internal";

const PROMPTS_FILE = "history.jsonl";
const MODELS_FILE = "model-choices.jsonl";
const KEPT_PROMPTS = 1000;
/** A longer prompt is a paste, which would slow every start. It is still in its conversation. */
const MAX_PROMPT_LENGTH = 10_000;

/** A model that the user chose with `/model`. */
interface ModelChoice {
  readonly model: string;
  readonly effort?: string;
}

/** What the terminal keeps from one run to the next, in the Windlass home. */
export class Memory {
  readonly #settings: Settings;
  readonly #ephemeral: boolean;
  #prompts: { readonly cwd?: unknown; readonly text: string }[] = [];

  /** With `ephemeral`, nothing is written. */
  constructor(settings: Settings, ephemeral: boolean) {
    this.#settings = settings;
    this.#ephemeral = ephemeral;
  }

  /** Reads the prompts of earlier runs, and drops the oldest once there are twice as many as are kept. */
  loadPrompts(): void {
    const { home } = this.#settings;
    const all = readHomeLog(home, PROMPTS_FILE).flatMap(({ cwd, text }) =>
      typeof text === "string" ? { cwd, text } : [],
    );
    this.#prompts = all.slice(-KEPT_PROMPTS);
    if (all.length < 2 * KEPT_PROMPTS || this.#ephemeral) return;
    const draft = join(home, `${PROMPTS_FILE}.${process.pid}`);
    writeFileSync(draft, this.#prompts.map((entry) => JSON.stringify(entry)).join("\n"), { mode: 0o600 });
    renameSync(draft, join(home, PROMPTS_FILE));
  }

  /** The prompts that were sent in a folder, or in any, oldest first. */
  prompts(cwd?: string): string[] {
    return this.#prompts.flatMap((entry) => (cwd === undefined || entry.cwd === cwd ? entry.text : []));
  }

  /** Keeps a prompt, which must already be masked. */
  addPrompt(cwd: string, text: string): void {
    const { home, config } = this.#settings;
    this.#prompts.push({ cwd, text });
    if (this.#ephemeral || config.history?.persistence === "none" || text.length > MAX_PROMPT_LENGTH) return;
    appendHomeLog(home, PROMPTS_FILE, { cwd, text });
  }

  /** The last choice for a provider. It lapses when the settings name another model or effort than they did then. */
  model(provider: string): ModelChoice | undefined {
    const last = readHomeLog(this.#settings.home, MODELS_FILE).findLast((entry) => entry.provider === provider);
    if (typeof last?.model !== "string" || last.configured !== this.#configured) return undefined;
    return { model: last.model, effort: typeof last.effort === "string" ? last.effort : undefined };
  }

  /** Keeps a choice for later runs on the same provider. */
  setModel(provider: string, choice: ModelChoice): void {
    if (this.#ephemeral) return;
    appendHomeLog(this.#settings.home, MODELS_FILE, { provider, ...choice, configured: this.#configured });
  }

  get #configured(): string {
    const { model = "", model_reasoning_effort: effort = "" } = this.#settings.config;
    return `${model} ${effort}`;
  }
}
