import { parseModelTable } from "@windlass/models-manager";
import { PORTABLE_CAPABILITIES, type ProviderCapabilities, SANDBOX_MODES } from "@windlass/protocol";
import {
  anything,
  feature,
  flag,
  inert,
  type Leaf,
  milliseconds,
  named,
  noticed,
  oneOf,
  path,
  paths,
  program,
  refused,
  seconds,
  table,
  text,
  texts,
  url,
  variable,
  whole,
  word,
} from "./shapes.ts";

const tokens = whole(1);
const levels = oneOf("low", "medium", "high");

/** Every mode of hosted web search. */
export const WEB_SEARCH_MODES = ["cached", "live", "indexed", "disabled"] as const;

/** Every kind of local server. */
export const LOCAL_PROVIDERS = ["ollama", "llama.cpp", "lmstudio"] as const;

const capabilities = Object.fromEntries(Object.keys(PORTABLE_CAPABILITIES).map((name) => [name, flag])) as Record<
  keyof ProviderCapabilities,
  Leaf<boolean>
>;

/** Keys of a provider that may also stand at the top, where they hold for whichever provider is in use. */
const tuning = {
  request_max_retries: whole(0, 100),
  stream_max_retries: whole(0, 100),
  connect_timeout_ms: milliseconds,
  stream_idle_timeout_ms: milliseconds,
  websocket_connect_timeout_ms: milliseconds,
  capabilities: table({
    ...capabilities,
    remote_compaction: inert,
    cyber_access_programs: inert,
    image_generation: inert,
  }),
};

const provider = table({
  ...tuning,
  name: text,
  base_url: url,
  env_key: variable,
  env_key_instructions: text,
  experimental_bearer_token: word,
  auth: table({ command: program, args: texts }),
  wire_api: {
    ...oneOf("responses"),
    retired: { chat: "Windlass speaks only the Responses API. Remove the key if the server has /responses." },
  },
  query_params: named(text),
  http_headers: named(text),
  env_http_headers: named(variable),
  supports_websockets: flag,
  store: flag,
  model_catalog_url: url,
  requires_openai_auth: noticed(
    'The OpenAI key goes only where it is named. To send it to this provider, set env_key = "OPENAI_API_KEY".',
  ),
  supports_standalone_web_search: inert,
  aws: noticed("Requests are not signed for AWS. Use env_key, or auth.command."),
  gateway_oauth: noticed("There is no OAuth sign-in. Use auth.command to get a token."),
});

const mcpServer = table({
  command: program,
  args: texts,
  env: named(text),
  env_vars: texts,
  cwd: path,
  url,
  bearer_token_env_var: variable,
  http_headers: named(text),
  env_http_headers: named(variable),
  enabled: flag,
  required: flag,
  startup_timeout_sec: seconds,
  tool_timeout_sec: seconds,
  enabled_tools: texts,
  disabled_tools: texts,
  default_tools_approval_mode: oneOf("auto", "writes", "prompt", "approve"),
  tools: noticed("Approval is set for the whole server, by default_tools_approval_mode. See also disabled_tools."),
});

let modelKeys: Readonly<Record<string, Leaf<unknown>>> | undefined;

/** The fields of a catalog entry. The models manager knows them, and checks their values once layers are merged. */
const model = {
  kind: "table" as const,
  get keys(): Readonly<Record<string, Leaf<unknown>>> {
    modelKeys ??= Object.fromEntries(parseModelTable("", {}).validKeys.map((key) => [key, anything]));
    return modelKeys;
  },
};

/** Every key of `config.toml`. */
export const CONFIG = table({
  ...tuning,
  model: word,
  model_provider: word,
  oss_provider: oneOf(...LOCAL_PROVIDERS),
  openai_base_url: url,
  model_catalog_json: path,
  model_providers: named(provider),
  models: named(model),

  service_tier: word,
  model_reasoning_effort: word,
  model_reasoning_summary: oneOf("auto", "concise", "detailed", "none"),
  model_verbosity: levels,
  model_max_output_tokens: tokens,
  hide_agent_reasoning: flag,
  show_raw_agent_reasoning: flag,

  model_context_window: tokens,
  model_auto_compact_token_limit: tokens,
  model_auto_compact_token_limit_scope: oneOf("total", "body_after_prefix"),
  model_post_turn_compact_threshold_percent: whole(0, 100),
  tool_output_token_limit: whole(0),
  compact_prompt: text,
  limits: table({ max_steps: whole(1), max_tokens: tokens, timeout_sec: seconds }),

  instructions: text,
  model_instructions_file: path,
  developer_instructions: text,
  personality: oneOf("none", "friendly", "pragmatic"),
  project_doc_max_bytes: whole(0),
  project_doc_fallback_filenames: texts,
  project_root_markers: texts,

  approval_policy: {
    ...oneOf("on-request", "never", "on-failure"),
    retired: { untrusted: 'To be asked before any change, use "on-request" with sandbox_mode = "read-only".' },
  },
  sandbox_mode: oneOf(...SANDBOX_MODES),
  allow_login_shell: flag,
  sandbox_workspace_write: table({
    writable_roots: paths,
    network_access: flag,
    exclude_slash_tmp: flag,
    exclude_tmpdir_env_var: flag,
  }),
  sandbox_read: table({ allow: texts, deny: texts }),
  shell_environment_policy: table({
    inherit: oneOf("all", "core", "none"),
    ignore_default_excludes: flag,
    exclude: texts,
    include_only: texts,
    set: named(text),
  }),
  projects: { ...named(table({ trust_level: oneOf("trusted", "untrusted") })), paths: true },

  tool_mode: oneOf("direct", "code_mode", "code_mode_only"),
  parallel_tool_calls: flag,
  web_search: oneOf(...WEB_SEARCH_MODES),
  tools: table({
    web_search: table({
      enabled: flag,
      context_size: levels,
      allowed_domains: texts,
      location: table({ country: text, region: text, city: text, timezone: text }),
    }),
    update_plan: table({ enabled: flag }),
    view_image: table({ enabled: flag }),
  }),
  mcp_servers: named(mcpServer),
  features: table({
    personality: feature,
    token_budget: feature,
    code_mode: feature,
    code_mode_only: feature,
    shell_tool: feature,
    network_proxy: noticed("Network access is on or off for all hosts: see sandbox_workspace_write.network_access."),
  }),

  profile: refused("Put the profile's keys in NAME.config.toml beside config.toml, and choose it with --profile NAME."),
  default_permissions: refused(
    "Its rules would not be enforced. Use sandbox_mode, [sandbox_workspace_write] and [sandbox_read] instead.",
  ),
  permissions: noticed("Its rules are not enforced. See [sandbox_workspace_write] and [sandbox_read]."),
  hooks: noticed("Hooks are not run, so they check and block nothing."),
  approvals_reviewer: noticed("Every request for approval goes to the user.", "user"),
  profiles: inert,
  review_model: inert,
  notify: inert,
  analytics: inert,
  feedback: inert,
  check_for_update_on_startup: inert,
  tui: inert,
  notice: inert,
  file_opener: inert,
});
