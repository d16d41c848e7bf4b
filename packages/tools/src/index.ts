export { checkSandbox, type EnvironmentPolicy, type SandboxStatus, secretValues } from "./commands/index.ts";
export type { ProjectDocOptions } from "./context/project-docs.ts";
export type { FileSystem } from "./files/file-system.ts";
export { projectFolders } from "./files/project-root.ts";
export { readImage } from "./images/read-image.ts";
export { applyPatch, preparePatch } from "./patch/index.ts";
export type { PatchOptions, PatchResult, PatchSummary, PreparedPatch } from "./patch/types.ts";
export { type Access, createPolicy, type Policy, type SandboxMode, type SandboxOptions } from "./policy/policy.ts";
export { createWorkspace, type Workspace, type WorkspaceOptions } from "./workspace/workspace.ts";
