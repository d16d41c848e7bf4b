import type { Environment, Toolkit } from "@windlass/protocol";

type ApprovalMode = "auto" | "writes" | "prompt" | "approve";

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
  /** For one call, counted from its last report of progress. The default is 60. */
  readonly tool_timeout_sec?: number;
  /** Only these tools are offered, by the server's own names. */
  readonly enabled_tools?: readonly string[];
  /** These are never offered. */
  readonly disabled_tools?: readonly string[];
  /** `auto` (the default) and `writes` ask unless a tool is marked read-only, `prompt` always asks, `approve` never. */
  readonly default_tools_approval_mode?: ApprovalMode;
  /** Settings of single tools, by the server's own names. */
  readonly tools?: Readonly<Record<string, { readonly approval_mode?: ApprovalMode }>>;
  /** The rights that a login asks for. The default is those that the server names. */
  readonly scopes?: readonly string[];
  /** For a server that does not register clients by itself. */
  readonly oauth?: {
    readonly client_id?: string;
    /** Names the variable that holds the client's secret. */
    readonly client_secret_env_var?: string;
    /** The https address of a client metadata document, which stands in for a registration. */
    readonly client_metadata_url?: string;
    /** The port of `http://127.0.0.1:PORT/callback`. The default is any free one. */
    readonly callback_port?: number;
  };
}

/** What {@link createMcpPool} takes. */
export interface McpPoolOptions {
  /** The servers, by id. */
  readonly servers: Readonly<Record<string, McpServerConfig>>;
  /** Where the basic variables, and those that settings name, are read from. */
  readonly env: Environment;
  /** Makes every HTTP request. The default is the global `fetch`. */
  readonly fetch?: (url: string | URL, init?: RequestInit) => Promise<Response>;
  /** The private folder that holds OAuth logins. Without it there are none. */
  readonly loginDir?: string;
}

/** What {@link createMcpToolkit} takes. */
export interface McpToolkitOptions extends McpPoolOptions {
  /** The workspace. */
  readonly cwd: string;
}

/** How a login reaches the user. */
export interface McpLoginOptions {
  /** Takes the user to the page where they give their consent. */
  open(url: string): void | Promise<void>;
  readonly signal?: AbortSignal;
}

/** MCP servers that sessions share. A server ends a minute after its last toolkit has closed, or with the pool. */
export interface McpPool {
  /** One session's toolkit: the pool's servers, and `servers` over them. */
  toolkit(options: { readonly cwd: string; readonly servers?: McpPoolOptions["servers"] }): McpToolkit;
  /** Logs in to an HTTP server with OAuth, and stores the tokens in `loginDir`. */
  login(id: string, options: McpLoginOptions): Promise<void>;
  /** Removes a server's stored login, and returns whether it had one. */
  logout(id: string): Promise<boolean>;
  /** Ends the connections, the servers' processes and their children. */
  close(): Promise<void>;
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
  /** The tokens and other secret values that the servers are given, for masking. It is the same array until one changes. */
  secrets(): readonly string[];
  /** Ends the toolkit's own servers with their children, and leaves those of a pool to it. */
  close(): Promise<void>;
}
