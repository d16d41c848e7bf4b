export { createMcpToolkit } from "./toolkit.ts";
export type { McpServerConfig, McpServerStatus, McpToolkit, McpToolkitOptions, McpToolStatus } from "./types.ts";
