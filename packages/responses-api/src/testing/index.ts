export { sseFrame } from "./deliver.ts";
export { scriptedEvents } from "./response-events.ts";
export type * from "./script.ts";
export { type ScriptedServer, type ScriptedServerOptions, startScriptedServer } from "./scripted-server.ts";
