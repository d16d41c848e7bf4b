import {
  flag,
  key,
  named,
  noticed,
  oneOf,
  path,
  program,
  seconds,
  table,
  text,
  texts,
  url,
  variable,
} from "../shapes.ts";

const server = table({
  command: key(program, "The program of a stdio server."),
  args: key(texts, "That program's arguments."),
  cwd: key(path, "The folder in which it runs.", "The workspace"),
  env: key(named(text), "A table of variables to set for it."),
  env_vars: key(texts, "Names of variables to pass on to it, beyond the basic ones."),
  url: key(url, "The endpoint of a streamable HTTP server."),
  bearer_token_env_var: key(variable, "The variable that holds its token."),
  http_headers: key(named(text), "A table of headers."),
  env_http_headers: key(named(variable), "A table of headers, each with the variable that holds its value."),
  enabled: key(flag, "With `false`, the server is not started.", "`true`"),
  required: key(flag, "Turns fail if the server cannot start.", "`false`"),
  startup_timeout_sec: key(seconds, "How long connecting and listing tools may take.", "`10`"),
  tool_timeout_sec: key(seconds, "How long one call may take.", "`60`"),
  enabled_tools: key(texts, "The only tools to offer."),
  disabled_tools: key(texts, "Tools never to offer."),
  default_tools_approval_mode: key(
    oneOf("auto", "writes", "prompt", "approve"),
    "`auto` and `writes` ask unless a tool is marked read-only, `prompt` always asks, and `approve` never does.",
    "`auto`",
  ),
  tools: noticed("Approval is set for the whole server, by default_tools_approval_mode. See also disabled_tools."),
});

/** The MCP servers. */
export const MCP_KEYS = { mcp_servers: named(server) };
