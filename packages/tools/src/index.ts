export type { EnvironmentPolicy, SandboxMode } from "@windlass/protocol";
export {
  type Access,
  checkSandbox,
  commandEnvironment,
  createLocalExecutor,
  createPolicy,
  isRepository,
  type LocalExecutorOptions,
  type Policy,
  projectFolders,
  type SandboxOptions,
  type SandboxStatus,
  secretValues,
} from "@windlass/sandbox";
export type { FileSystem } from "@windlass/sandbox/internal";
export type { RunningCommand } from "./commands/runner.ts";
export type { ProjectDocOptions } from "./context/project-docs.ts";
export { WORKSPACE_CALLS } from "./describe-calls.ts";
export type { NetDiff } from "./diff/net-diff.ts";
export type { AskModel } from "./guidance/rewrite-file.ts";
export { fitImage } from "./images/fit-image.ts";
export { imageOf, readImage } from "./images/read-image.ts";
export { applyPatch, preparePatch } from "./patch/index.ts";
export type { PatchOptions, PatchResult, PatchSummary, PreparedPatch } from "./patch/types.ts";
export type { Skill, SkillOptions } from "./skills/types.ts";
export { createWorkspace, type Workspace, type WorkspaceOptions } from "./workspace/workspace.ts";
