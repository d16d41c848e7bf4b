export {
  createRecordingClient,
  createScriptedClient,
  openReplay,
  type RecordingOptions,
  type Replay,
  type ReplayOptions,
  type ScriptedClient,
  type ScriptedStep,
} from "@windlass/core/testing";
export * from "@windlass/responses-api/testing";
