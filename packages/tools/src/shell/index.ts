export { describeScript } from "./describe-script.ts";
export { plainCommands, readScript, type ScriptParts, type SimpleCommand } from "./read-script.ts";
