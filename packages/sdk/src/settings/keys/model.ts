import { parseModelTable } from "@windlass/models-manager";
import {
  type About,
  anything,
  flag,
  key,
  type Leaf,
  leaf,
  named,
  oneOf,
  path,
  seconds,
  table,
  text,
  texts,
  whole,
  word,
} from "../shapes.ts";

/** Every kind of reasoning summary. */
export const REASONING_SUMMARIES = ["auto", "concise", "detailed", "none"] as const;

/** Every personality. */
export const PERSONALITIES = ["none", "friendly", "pragmatic"] as const;

const tokens = whole(1);
const MODELS_OWN = "The model's";

let fields: Readonly<Record<string, Leaf<unknown> & About>> | undefined;

/** The fields of a catalog entry. The models manager knows them, and checks their values once layers are merged. */
const catalogEntry = {
  kind: "table" as const,
  get keys(): Readonly<Record<string, Leaf<unknown> & About>> {
    fields ??= Object.fromEntries(parseModelTable("", {}).validKeys.map((name) => [name, key(anything, "")]));
    return fields;
  },
};

/** Which model is used, and how. */
export const MODEL_KEYS = {
  model: key(word, "The model's slug.", "The catalog's first for OpenAI, else one that the server lists"),
  model_reasoning_effort: key(
    word,
    "`none`, `minimal`, `low`, `medium`, `high`, `xhigh`, `max`, `ultra`, or any effort that the server knows.",
    MODELS_OWN,
  ),
  model_reasoning_summary: key(oneOf(...REASONING_SUMMARIES), "How the model summarises its reasoning.", MODELS_OWN),
  model_verbosity: key(oneOf("low", "medium", "high"), "How long answers are.", MODELS_OWN),
  model_max_output_tokens: key(tokens, "The most that one response may hold, reasoning included.", "The server's"),
  service_tier: key(word, "The tier to ask for, such as `fast` or `flex`."),
  hide_agent_reasoning: key(flag, "Keeps the CLI from showing reasoning.", "`false`"),
  show_raw_agent_reasoning: key(flag, "Makes the CLI show raw reasoning as well as summaries.", "`false`"),
  model_catalog_json: key(path, 'A file of the form `{"models": [...]}` that replaces the bundled catalog.'),
  models: key(
    named(catalogEntry),
    'A table `[models."SLUG"]` sets any [field of a catalog entry](models.md) for that slug.',
  ),
};

/** The context window, compaction and the limits of a turn. */
export const WINDOW_KEYS = {
  model_context_window: key(
    tokens,
    "The window of whichever model is in use, up to its known maximum.",
    "The server's or the catalog's",
  ),
  model_auto_compact_token_limit: key(
    tokens,
    "The number of tokens at which history is summarised.",
    "90% of the window",
  ),
  model_auto_compact_token_limit_scope: key(
    oneOf("total", "body_after_prefix"),
    "`total` counts all tokens, and `body_after_prefix` only those that the current window has added.",
    "`total`",
  ),
  model_post_turn_compact_threshold_percent: key(
    whole(0, 100),
    "History is also summarised after a turn that leaves the window this full.",
    "`0` (off)",
  ),
  compact_prompt: key(text, "Replaces the request for a summary."),
  tool_output_token_limit: key(whole(0), "How much of a tool's output the model gets.", MODELS_OWN),
  limits: table({
    max_steps: key(whole(1), "A turn fails after this many responses.", "`500`"),
    max_tokens: key(tokens, "A turn fails after this many input and output tokens."),
    max_cost: key(
      leaf<number>("an amount above 0", (value) => typeof value === "number" && value > 0),
      "A turn fails after it has cost this many US dollars. The model needs a known price.",
    ),
    timeout_sec: key(seconds, "A turn fails after this many seconds."),
  }),
};

/** What the model is told. */
export const PROMPT_KEYS = {
  instructions: key(text, "Replaces the model's base instructions."),
  model_instructions_file: key(path, "A file whose text replaces the base instructions. It wins over `instructions`."),
  developer_instructions: key(text, "Adds to the base instructions."),
  personality: key(oneOf(...PERSONALITIES), "The tone of answers.", MODELS_OWN),
  project_doc_max_bytes: key(whole(0), "The most text that is taken from the project's AGENTS.md files.", "`32768`"),
  project_doc_fallback_filenames: key(texts, "File names to try in a folder that has no AGENTS.md.", '`["CLAUDE.md"]`'),
  project_root_markers: key(texts, "The names that mark the topmost folder whose AGENTS.md is read.", '`[".git"]`'),
};
