// What @windlass/tools needs on the host's own disk. It is not public API, and can change in any release.

export { readRealPath } from "./executor/read.ts";
export type { FileSystem } from "./files/file-system.ts";
export { parseHostRule } from "./network/hosts.ts";
export { entryAt, isWithinAny, realPath } from "./policy/real-path.ts";
