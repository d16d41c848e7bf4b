import { feature, flag, key, noticed, oneOf, table, text, texts, whole, word } from "../shapes.ts";

/** Every way of offering tools. */
export const TOOL_MODES = ["direct", "code_mode", "code_mode_only"] as const;

/** Every mode of hosted web search. */
export const WEB_SEARCH_MODES = ["cached", "live", "indexed", "disabled"] as const;

/** Which tools are offered, and how. */
export const TOOL_KEYS = {
  tool_mode: key(
    oneOf(...TOOL_MODES),
    "Whether the model calls tools directly or from scripts. It wins over `[features]`.",
    "The model's",
  ),
  parallel_tool_calls: key(flag, "With `false`, calls run one at a time.", "`true`"),
  web_search: key(
    oneOf(...WEB_SEARCH_MODES),
    "What hosted search may read.",
    "`cached`, or `live` under `danger-full-access`",
  ),
  tools: table({
    web_search: table({
      enabled: key(flag, "With `false`, the default of `web_search` is `disabled`.", "`true`"),
      model: key(word, "The model that searches for a Lite model's `web.run`.", "The session's"),
      context_size: key(oneOf("low", "medium", "high"), "How much of the results the model reads."),
      allowed_domains: key(texts, "The only domains to search."),
      location: table({
        country: key(text, "The user's country."),
        region: key(text, "The user's region."),
        city: key(text, "The user's city."),
        timezone: key(text, "The user's time zone."),
      }),
    }),
    update_plan: table({ enabled: key(flag, "Offers the plan tool.", "`true`") }),
    view_image: table({ enabled: key(flag, "Offers the tool that shows the model an image.", "`true`") }),
  }),
  features: table({
    personality: key(feature, "With `false`, the prompt keeps the model's default personality.", "`true`"),
    token_budget: key(feature, "Tells the model when its window is nearly full.", "`false`"),
    code_mode: key(
      feature,
      "`true` offers scripts beside direct tools, and `false` offers only direct tools.",
      "The model's",
    ),
    code_mode_only: key(feature, "`true` offers only scripts.", "The model's"),
    undo: key(feature, "With `false`, no snapshots are taken, and files cannot be restored.", "`true`"),
    multi_agent: key(feature, "The same as `agents.enabled`."),
    multi_agent_v2: table({
      enabled: key(flag, '`true` is the same as `agents.version = "v2"`.'),
      max_concurrent_threads_per_session: key(whole(2), "How many agents run at once, counting the root."),
    }),
    hooks: key(feature, "With `false`, no hook runs. `notify` still does.", "`true`"),
    shell_tool: key(feature, "With `false`, the model cannot run commands.", "`true`"),
    network_proxy: noticed("To allow single hosts, list them in sandbox_network.allow."),
  }),
};
