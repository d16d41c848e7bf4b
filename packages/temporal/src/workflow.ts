export { windlassConversation } from "./conversation-workflow.ts";
