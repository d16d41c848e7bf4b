export { chatWire } from "./chat/wire.ts";
export { messagesWire } from "./messages/wire.ts";
