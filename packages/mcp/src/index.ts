export { createMcpPool, createMcpToolkit } from "./pool.ts";
export type {
  McpLoginOptions,
  McpPool,
  McpPoolOptions,
  McpServerConfig,
  McpServerStatus,
  McpToolkit,
  McpToolkitOptions,
  McpToolStatus,
} from "./types.ts";
