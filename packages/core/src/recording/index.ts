export { createRecordingClient, type RecordingOptions } from "./recording-client.ts";
export { openReplay, type Replay, type ReplayOptions } from "./replay.ts";
