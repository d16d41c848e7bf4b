export { errorCode, type FileSystem, failureReason, pinnedPath } from "./files/file-system.ts";
export { readFileStart, readWholeFile } from "./files/read-file.ts";
export { isGitData } from "./policy/policy.ts";
export { entryAt, realPath } from "./policy/real-path.ts";
export { commandEnvironment } from "./processes/environment.ts";
export { Processes } from "./processes/processes.ts";
export { defaultShell, namedShell } from "./processes/shell.ts";
export { type Terminal, typeInto } from "./processes/terminal.ts";
export type { Sandbox } from "./sandbox/sandbox.ts";
