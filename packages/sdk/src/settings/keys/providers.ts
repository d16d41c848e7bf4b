import { type ProviderCapabilities, WIRE_NAMES } from "@windlass/protocol";
import {
  type About,
  anything,
  flag,
  inert,
  key,
  type Leaf,
  milliseconds,
  named,
  noticed,
  oneOf,
  program,
  table,
  text,
  texts,
  url,
  variable,
  whole,
  word,
} from "../shapes.ts";

/** Every kind of local server. */
export const LOCAL_PROVIDERS = ["ollama", "llama.cpp", "lmstudio"] as const;

const capabilities: Record<keyof ProviderCapabilities, Leaf<boolean> & About> = {
  freeform_tools: key(
    flag,
    "Tools can take raw text. When off, each is a function with one `input` string.",
    "OpenAI, Azure",
  ),
  namespace_tools: key(flag, "Tools can be grouped. When off, names become `namespace__name`.", "OpenAI, Azure"),
  web_search: key(flag, "The provider offers hosted web search.", "OpenAI, Azure"),
  external_web_access: key(flag, "Hosted search may read live pages.", "On"),
  tool_search: key(flag, "The model can search for deferred tools.", "OpenAI, Azure"),
  developer_role: key(
    flag,
    "Messages can have the `developer` role. When off, those are sent as user messages.",
    "OpenAI, Azure",
  ),
  structured_output: key(
    flag,
    "The server enforces an output schema. When off, the schema goes into the prompt too.",
    "OpenAI, Azure",
  ),
  tool_result_images: key(
    flag,
    "A tool's result can hold images. When off, they follow in a user message.",
    "OpenAI, Azure, Anthropic",
  ),
  encrypted_reasoning: key(flag, "Windlass asks for encrypted reasoning.", "OpenAI, Azure, xAI"),
  raw_reasoning: key(flag, "The server gets its own plain-text reasoning back.", "On"),
  verbosity: key(flag, "`text.verbosity` is sent.", "OpenAI, Azure"),
  service_tier: key(flag, "`service_tier` is sent.", "OpenAI, Azure"),
  prompt_cache_key: key(flag, "`prompt_cache_key` is sent.", "OpenAI, Azure, xAI"),
  stream_options: key(flag, "The undocumented option `reasoning_summary_delivery` is sent.", "Off"),
  store: key(flag, "The same as the provider's `store`.", "Off"),
  responses_lite: key(flag, "Models with `use_responses_lite` get the Lite wire form.", "Off"),
  client_metadata: key(flag, "`client_metadata` is sent.", "Off"),
  websockets: key(flag, "The same as the provider's `supports_websockets`.", "Off"),
  explicit_defaults: key(flag, "Fields that only restate a default, such as `tool_choice`, are sent.", "OpenAI, Azure"),
  cache_control: key(flag, "Requests get the cache marks without which Claude caches nothing.", "Messages, OpenRouter"),
  alternating_roles: key(flag, "A filler is put between two messages of one speaker.", "Mistral"),
  short_call_ids: key(flag, "The id of each call is made nine letters or digits.", "Mistral"),
  max_completion_tokens: key(
    flag,
    "Chat: the output limit is called `max_completion_tokens` instead of `max_tokens`.",
    "OpenAI, Azure, Groq, Cerebras",
  ),
  reasoning_content: key(
    flag,
    "Chat: every assistant message with calls gets `reasoning_content`, even if it is empty.",
    "DeepSeek, Moonshot",
  ),
  reasoning_object: key(
    flag,
    "Chat: the effort is sent as `reasoning.effort` instead of `reasoning_effort`.",
    "OpenRouter",
  ),
  thinking_type: key(flag, "Chat: `thinking.type` turns reasoning on and off.", "DeepSeek, Z.ai"),
  thought_signatures: key(
    flag,
    "Chat: calls from another model get a placeholder for their thought signature.",
    "Gemini",
  ),
  adaptive_thinking: key(
    flag,
    "Messages: thinking is `adaptive` with an effort, instead of having a budget of tokens.",
    "Messages",
  ),
};

/** Keys of a provider that may also stand at the top, where they hold for whichever provider is in use. */
export const TUNING_KEYS = {
  request_max_retries: key(whole(0, 100), "How many times a step is retried, up to 100.", "`5`"),
  stream_max_retries: key(whole(0, 100), "The same. If both are set, the larger counts.", "`5`"),
  connect_timeout_ms: key(milliseconds, "How long connecting may take, proxy and TLS included.", "`15000`"),
  stream_idle_timeout_ms: key(milliseconds, "How long the server may stay silent.", "`600000`"),
  websocket_connect_timeout_ms: key(
    milliseconds,
    "How long opening a WebSocket may take, before HTTP is used instead.",
    "`15000`",
  ),
  extra_body: key(named(anything), "A table of fields that are added to each request, such as `temperature`."),
  capabilities: table({
    ...capabilities,
    remote_compaction: inert,
    cyber_access_programs: inert,
    image_generation: inert,
  }),
};

const provider = table({
  ...TUNING_KEYS,
  base_url: key(
    url,
    "The URL that the API's path, such as `/responses`, is added to.",
    "A preset's own, or OpenAI's if `env_key` is OpenAI's",
  ),
  name: key(text, "The name `Azure` selects Azure's request form, as an Azure URL does."),
  env_key: key(variable, "The variable that holds the key."),
  env_key_instructions: key(text, "The advice to show when that variable is not set."),
  experimental_bearer_token: key(word, "The key itself."),
  auth: table({
    command: key(program, "A program that prints the key. It runs again when the key is refused."),
    args: key(texts, "That program's arguments."),
  }),
  http_headers: key(named(text), "A table of headers."),
  env_http_headers: key(named(variable), "A table of headers, each with the variable that holds its value."),
  query_params: key(named(text), "A table of query parameters."),
  model_catalog_url: key(url, "A catalog to fetch, which replaces the bundled one."),
  store: key(flag, "Lets the server keep responses.", "`false`"),
  supports_websockets: key(flag, "Uses the WebSocket transport.", "`false`"),
  wire_api: key(oneOf(...WIRE_NAMES), "The API that the server speaks.", "A preset's own, else `responses`"),
  requires_openai_auth: noticed(
    'The OpenAI key goes only where it is named. To send it to this provider, set env_key = "OPENAI_API_KEY".',
  ),
  supports_standalone_web_search: inert,
  aws: noticed("Requests are not signed for AWS. Use env_key, or auth.command."),
  gateway_oauth: noticed("There is no OAuth sign-in. Use auth.command to get a token."),
});

/** Which provider is used, and how it is reached. */
export const PROVIDER_KEYS = {
  model_provider: key(
    word,
    "`openai`, a [preset](providers.md#presets), the id of a table below, or a local `ollama`, `llama.cpp` or `lmstudio`.",
    "`openai`",
  ),
  openai_base_url: key(
    url,
    "Another address for the built-in provider. It gets OpenAI's key and request form.",
    "`https://api.openai.com/v1`",
  ),
  oss_provider: key(oneOf(...LOCAL_PROVIDERS), "The kind of server that `--oss` looks for.", "Any"),
  model_providers: named(provider),
};
