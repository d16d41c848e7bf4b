export { sseFrame } from "./deliver.ts";
export { scriptedEvents } from "./response-events.ts";
export type {
  RecordedEntry,
  RecordedRequest,
  Script,
  ScriptedCall,
  ScriptedDelivery,
  ScriptedItem,
  ScriptedReply,
  ScriptedResponder,
  ScriptedResponse,
  SentItem,
} from "./script.ts";
export { type ScriptedServer, type ScriptedServerOptions, startScriptedServer } from "./scripted-server.ts";
