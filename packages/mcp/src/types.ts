import type { Environment, Toolkit } from "@windlass/protocol";

/** One `[mcp_servers.ID]` table. It has either `command` or `url`. */
export interface McpServerConfig {
  /** The program of a stdio server: a path, or a name to look up on `PATH`. */
  readonly command?: string;
  readonly args?: readonly string[];
  /** Variables to set for a stdio server. */
  readonly env?: Readonly<Record<string, string>>;
  /** Names of variables to pass on to a stdio server. */
  readonly env_vars?: readonly string[];
  /** Where a stdio server runs. The default is the workspace. */
  readonly cwd?: string;
  /** The endpoint of a streamable HTTP server. */
  readonly url?: string;
  /** Names the variable that holds a bearer token. */
  readonly bearer_token_env_var?: string;
  readonly http_headers?: Readonly<Record<string, string>>;
  /** Header names, each with the variable that holds its value. */
  readonly env_http_headers?: Readonly<Record<string, string>>;
  readonly enabled?: boolean;
  /** A turn fails when this server cannot start. */
  readonly required?: boolean;
  /** For connecting and listing tools. The default is 10. */
  readonly startup_timeout_sec?: number;
  /** For one call. The default is 60. */
  readonly tool_timeout_sec?: number;
  /** Only these tools are offered, by the server's own names. */
  readonly enabled_tools?: readonly string[];
  /** These are never offered. */
  readonly disabled_tools?: readonly string[];
  /** `auto` (the default) and `writes` ask unless a tool is marked read-only, `prompt` always asks, `approve` never. */
  readonly default_tools_approval_mode?: "auto" | "writes" | "prompt" | "approve";
}

/** What {@link createMcpToolkit} takes. */
export interface McpToolkitOptions {
  /** The servers, by id. */
  readonly servers: Readonly<Record<string, McpServerConfig>>;
  /** Where the basic variables, and those that settings name, are read from. */
  readonly env: Environment;
  /** The workspace. */
  readonly cwd: string;
}

/** One tool that a server offers. */
export interface McpToolStatus {
  /** The server's own name for it. */
  readonly name: string;
  /** The name that models, scripts and events use. */
  readonly qualifiedName: string;
  readonly description: string;
  readonly needsApproval: boolean;
}

/** The state of one server. Its text comes from the server, so make it safe before showing it in a terminal. */
export interface McpServerStatus {
  readonly id: string;
  readonly transport: "stdio" | "http";
  readonly state: "ready" | "failed" | "disabled";
  /** Why it failed, with secrets masked. */
  readonly error?: string;
  readonly tools: readonly McpToolStatus[];
}

/** The tools of a set of MCP servers. */
export interface McpToolkit extends Toolkit {
  /** Starts the servers that are not running, and reports on all of them, sorted by id. */
  status(options?: { readonly signal?: AbortSignal }): Promise<readonly McpServerStatus[]>;
  /** The tokens and other secret values that the servers are given, for masking. It is always the same array. */
  secrets(): readonly string[];
  /** Ends the connections, the servers' processes and their children. */
  close(): Promise<void>;
}
