import {
  flag,
  key,
  named,
  oneOf,
  path,
  program,
  seconds,
  table,
  text,
  texts,
  url,
  variable,
  whole,
} from "../shapes.ts";

const approvalMode = oneOf("auto", "writes", "prompt", "approve");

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
  tool_timeout_sec: key(seconds, "How long one call may go without an answer or a report of progress.", "`60`"),
  enabled_tools: key(texts, "The only tools to offer."),
  disabled_tools: key(texts, "Tools never to offer."),
  default_tools_approval_mode: key(approvalMode, "When a call [needs approval](mcp.md#approval).", "`auto`"),
  tools: named(table({ approval_mode: key(approvalMode, "The approval mode of one tool.", "The server's") })),
  scopes: key(texts, "The rights that `windlass mcp login` asks for.", "Those that the server names"),
  oauth: table({
    client_id: key(text, "The OAuth client, for a server that does not register clients by itself."),
    client_secret_env_var: key(variable, "The variable that holds that client's secret."),
    client_metadata_url: key(url, "The address of a client metadata document, which stands in for a registration."),
    callback_port: key(whole(1, 65_535), "The port of `http://127.0.0.1:PORT/callback`.", "Any free port"),
  }),
});

/** The MCP servers. */
export const MCP_KEYS = { mcp_servers: named(server) };
