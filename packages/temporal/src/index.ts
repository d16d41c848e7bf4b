export type { ConversationRef, ConversationStatus } from "./contract.ts";
export {
  type Conversation,
  type Conversations,
  type ConversationsOptions,
  createConversations,
} from "./conversations.ts";
export type { FollowedEvent } from "./event-log.ts";
export type { TurnOptions } from "./side-rollouts.ts";
