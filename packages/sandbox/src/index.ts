export { createLocalExecutor, type LocalExecutorOptions } from "./executor/local-executor.ts";
export { isRepository, projectFolders } from "./files/project-root.ts";
export { type Access, createPolicy, type Policy, type SandboxOptions } from "./policy/policy.ts";
export { commandEnvironment, secretValues } from "./processes/environment.ts";
export { describeSandbox } from "./sandbox/describe.ts";
export { checkSandbox, type SandboxStatus } from "./sandbox/status.ts";
