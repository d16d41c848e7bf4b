export {
  type ConversationWorker,
  type ConversationWorkerOptions,
  createWorker,
  workflowsPath,
} from "./create-worker.ts";
export type { HeldSessionOptions } from "./held-conversation.ts";
