import type { InputMessage, JsonSchema, RolloutRecord, Schema, ToolkitOffer, ToolkitTurn } from "@windlass/protocol";
import { compactForNewModel } from "../compaction/compact.ts";
import { contextChanges } from "../history/context-changes.ts";
import { gatherOffers, preparePrompt, toolkitTurn } from "../session/prepare-prompt.ts";
import type { Prompt } from "../session/prompt.ts";
import type { ContinueOptions, TurnLimits } from "../session/types.ts";
import { Dispatcher } from "../tools/dispatcher.ts";
import type { ModelCall } from "../tools/read-call.ts";
import { RepeatGuard } from "../tools/repeat-guard.ts";
import { resolveLimits } from "./limits.ts";
import type { OutputContract } from "./structured-output.ts";
import type { TurnScope } from "./turn-scope.ts";

/** What the loop works with: the prompt, the tools and the limits of one turn in this process. */
export class TurnRun {
  readonly turn: TurnScope;
  readonly options: ContinueOptions<Schema | undefined>;
  readonly contract: OutputContract | undefined;
  readonly limits: TurnLimits;
  readonly guard = new RepeatGuard();
  /** How many of the turn's steps the guard has seen. */
  guardedSteps = 0;
  /** The calls of the latest response, where this process has read them already. */
  calls = new Map<string, ModelCall>();
  /** Set by `open`. */
  prompt!: Prompt;
  readonly #toolkitTurn: ToolkitTurn;
  #offers: readonly ToolkitOffer[] = [];
  /** Whether nothing has happened since the toolkits made their offers. */
  #offersAreNew = true;
  /** The prompt whose setup and context are in history. */
  #applied: Prompt | undefined;
  #dispatcher: Dispatcher | undefined;

  constructor(
    turn: TurnScope,
    options: ContinueOptions<Schema | undefined>,
    contract?: OutputContract,
    request?: string,
  ) {
    const { settings, stored } = turn;
    this.turn = turn;
    this.options = options;
    this.contract = contract;
    // A failed turn starts again without the limit that it may have reached.
    this.limits = resolveLimits({ ...settings.limits, ...(stored?.status === "open" && stored.limits) }, options);
    const context = turn.lastingContext({
      request,
      continued: stored !== undefined,
      hasTurn: (turnId: string) => turn.state.conversation.turns.some(({ id }) => id === turnId),
      contextFor: (callId: string) => this.dispatcher.contextFor(callId),
    });
    // A turn that has asked before keeps its prompt, although this process may only be bringing the answers.
    this.#toolkitTurn = toolkitTurn(settings, context, stored?.status === "open" && stored.approvals.size > 0);
  }

  /** Providers refuse a format whose root is not an object, so such a schema goes into the prompt alone. */
  get sentSchema(): JsonSchema | undefined {
    return this.contract?.schema.type === "object" ? this.contract.schema : undefined;
  }

  get dispatcher(): Dispatcher {
    this.#offersAreNew = false;
    this.#dispatcher ??= new Dispatcher(this.turn, () => this.prompt);
    return this.#dispatcher;
  }

  /** Starts the toolkits and prepares the prompt, and reports what the user should know about it. */
  async open(): Promise<this> {
    const { turn } = this;
    const { state, settings, model } = turn;
    if (state.storeWarning) turn.warn(state.storeWarning);
    for (const warning of state.options.warnings?.() ?? []) turn.warn(warning);
    if (model.used_fallback_model_metadata) {
      turn.warn(
        `The model ${model.slug} is in no catalog, so it runs with fallback metadata and a window of ${model.context_window} tokens.`,
      );
    }
    this.prompt = await turn.unlessStopped(async () => {
      this.#offers = await gatherOffers(state, this.#toolkitTurn);
      return preparePrompt(state, settings, this.#offers);
    });
    if (!model.supports_tools && this.prompt.tools.length > 0) {
      turn.warn(`The model ${model.slug} cannot call tools, so it gets none.`);
    }
    return this;
  }

  /** Makes history ready for the prompt, and gives the record of a new setup and the context that has changed. */
  async changes(): Promise<{ setup: RolloutRecord[]; context: InputMessage[] }> {
    const { turn, prompt } = this;
    const { conversation } = turn.state;
    await compactForNewModel(turn, prompt);
    this.#applied = prompt;
    turn.state.previous = { prompt, model: turn.model };
    const setup = prompt.setup === conversation.setup ? [] : [prompt.setup];
    return { setup, context: contextChanges(conversation.keyed, prompt.context) };
  }

  /** Lets the toolkits change their tools and context, and puts any change into history. Most steps wait for nothing. */
  refresh(): Promise<void> | undefined {
    const toolkits = this.#offersAreNew ? [] : (this.turn.state.options.toolkits ?? []);
    this.#offersAreNew = false;
    const answers = toolkits.map((toolkit) => {
      try {
        return toolkit.startStep?.(this.#toolkitTurn);
      } catch (error) {
        // Thrown from here, it would leave the promises of the other toolkits unhandled.
        return Promise.reject(error);
      }
    });
    return answers.some(Boolean) || this.#applied !== this.prompt ? this.#apply(answers) : undefined;
  }

  async #apply(answers: readonly (ToolkitOffer | undefined | Promise<ToolkitOffer | undefined>)[]): Promise<void> {
    const { turn } = this;
    const { state, settings } = turn;
    if (answers.some(Boolean)) {
      const answered = Promise.all(answers);
      // A turn that has been stopped does not wait for them, and has its own error to report.
      answered.catch(() => undefined);
      await turn.unlessStopped(async () => {
        const offers = await answered;
        if (offers.every((offer, at) => !offer || offer === this.#offers[at])) return;
        this.#offers = this.#offers.map((earlier, at) => offers[at] ?? earlier);
        this.prompt = await preparePrompt(state, settings, this.#offers);
      });
    }
    if (this.#applied === this.prompt) return;
    const { setup, context } = await this.changes();
    await state.commit(...setup, ...(context.length > 0 ? [{ type: "items" as const, items: context }] : []));
  }
}
