// What the CLI shares with the SDK. It is not public API, and can change in any release.

export { describeScript } from "@windlass/tools/shell";
export { loadCallDescriber } from "./call-describer.ts";
export { imageFromBytes } from "./read-image.ts";
export { appendHomeLog, readHomeLog } from "./settings/home-log.ts";
