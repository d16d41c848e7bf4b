import { inert, refused, table } from "../shapes.ts";
import { AGENT_KEYS } from "./agents.ts";
import { EXTENSION_KEYS } from "./extensions.ts";
import { MCP_KEYS } from "./mcp.ts";
import { MODEL_KEYS, PROMPT_KEYS, WINDOW_KEYS } from "./model.ts";
import { PROVIDER_KEYS, TUNING_KEYS } from "./providers.ts";
import { SANDBOX_KEYS, TRUST_KEYS } from "./sandbox.ts";
import { TELEMETRY_KEYS } from "./telemetry.ts";
import { TERMINAL_KEYS } from "./terminal.ts";
import { TOOL_KEYS } from "./tools.ts";

/** Every key of `config.toml`. */
export const CONFIG = table({
  ...MODEL_KEYS,
  ...WINDOW_KEYS,
  ...PROMPT_KEYS,
  ...PROVIDER_KEYS,
  ...TUNING_KEYS,
  ...SANDBOX_KEYS,
  ...TRUST_KEYS,
  ...TOOL_KEYS,
  ...AGENT_KEYS,
  ...EXTENSION_KEYS,
  ...MCP_KEYS,
  ...TELEMETRY_KEYS,
  ...TERMINAL_KEYS,

  profile: refused("Put the profile's keys in NAME.config.toml beside config.toml, and choose it with --profile NAME."),
  profiles: inert,
  analytics: inert,
  feedback: inert,
  check_for_update_on_startup: inert,
  notice: inert,
  file_opener: inert,
  chatgpt_base_url: inert,
  cli_auth_credentials_store: inert,
  forced_chatgpt_workspace_id: inert,
  forced_login_method: inert,
  preferred_auth_method: inert,
  disable_paste_burst: inert,
  suppress_unstable_features_warning: inert,
  log_dir: inert,
  sqlite_home: inert,
  desktop: inert,
  audio: inert,
  realtime: inert,
  windows: inert,
  windows_wsl_setup_acknowledged: inert,
});
