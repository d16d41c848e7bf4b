export { type CodeModeOptions, createCodeMode } from "./code-mode.ts";
export { CODE_MODE_CALLS } from "./describe-calls.ts";
