export { createRecordingClient, type RecordingOptions } from "../recording/recording-client.ts";
export { openReplay, type Replay, type ReplayOptions } from "../recording/replay.ts";
export {
  createScriptedClient,
  type ScriptedCall,
  type ScriptedClient,
  type ScriptedResponse,
  type ScriptedStep,
} from "./scripted-client.ts";
export { rolloutStoreChecks, type StoreCheck, type StoreCheckOptions } from "./store-checks.ts";
