export {
  createRecordingClient,
  createScriptedClient,
  openReplay,
  type RecordingOptions,
  type Replay,
  type ReplayOptions,
  rolloutStoreChecks,
  type ScriptedClient,
  type ScriptedStep,
  type StoreCheck,
  type StoreCheckOptions,
} from "@windlass/core/testing";
export * from "@windlass/responses-api/testing";
