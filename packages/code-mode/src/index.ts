export { type CodeModeOptions, createCodeMode } from "./code-mode.ts";
