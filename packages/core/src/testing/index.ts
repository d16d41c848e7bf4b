export { createRecordingClient, type RecordingOptions } from "../recording/recording-client.ts";
export { openReplay, type Replay, type ReplayOptions } from "../recording/replay.ts";
export {
  createScriptedClient,
  type ScriptedCall,
  type ScriptedClient,
  type ScriptedResponse,
  type ScriptedStep,
} from "./scripted-client.ts";
