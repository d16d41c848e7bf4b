import type { ImagePart, ModelPreset, RolloutStore, RolloutSummary } from "@windlass/protocol";
import type { Finding, InspectOptions, McpServerReport, ModelReport } from "./inspect/types.ts";
import type { OpenSessionOptions, ProviderOptions, WindlassSession } from "./session/types.ts";
import type { HomeOptions, LoadSettingsOptions, Settings } from "./settings/types.ts";

export type { OutputOf, RunOptions, Session, Turn, TurnInput, TurnLimits, TurnResult } from "@windlass/core";
export type * from "@windlass/protocol";
export { defineFreeformTool, defineTool, isWindlassError, textOf, toolOutput, WindlassError } from "@windlass/protocol";
export type * from "./inspect/types.ts";
export type * from "./session/types.ts";
export type * from "./settings/types.ts";

/** Whether the user lets the model write in a folder by default. */
export type FolderTrust = "trusted" | "untrusted";

/** Reads the user's settings. Rejects with `invalid_config`. */
export declare function loadSettings(options?: LoadSettingsOptions): Promise<Settings>;
/** Opens a conversation. */
export declare function openSession(options?: OpenSessionOptions): Promise<WindlassSession>;
/** The provider's models, hidden ones included (see `show_in_picker`). It needs no key. */
export declare function listModels(
  options?: ProviderOptions & { readonly onWarning?: (message: string) => void },
): Promise<readonly ModelPreset[]>;
/** What a request for this model would hold, and why. It needs no key. */
export declare function explainModel(slug: string, options?: InspectOptions): Promise<ModelReport>;
/** Stored conversations, the latest first: those of `cwd`, or without it all. */
export declare function listConversations(
  options?: HomeOptions & { readonly store?: RolloutStore; readonly cwd?: string; readonly limit?: number },
): Promise<readonly RolloutSummary[]>;
/** Starts each configured MCP server, lists its tools and stops it. */
export declare function listMcpServers(
  options?: HomeOptions & { readonly cwd?: string },
): Promise<readonly McpServerReport[]>;
/** Checks the set-up, and never rejects. Without `settings`, it loads them with the options in `load`. */
export declare function diagnose(
  options?: InspectOptions & { readonly load?: LoadSettingsOptions },
): Promise<readonly Finding[]>;
/** Whether a provider is set up. It does no I/O. */
export declare function hasProvider(options?: ProviderOptions): boolean;
/** Reads an image file as a part of a prompt. */
export declare function readImage(path: string): Promise<ImagePart>;
/** The stored answer for a folder or its git repository; undefined when the user has given none. */
export declare function folderTrust(folder: string, options?: HomeOptions): FolderTrust | undefined;
/** Stores the answer for a folder in the home. */
export declare function setFolderTrust(folder: string, trust: FolderTrust, options?: HomeOptions): void;
