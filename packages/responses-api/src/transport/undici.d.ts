// undici's index sets a global dispatcher and loads all of the library, so its parts are imported one by one.
declare module "undici/lib/dispatcher/client.js" {
  export { Client as default } from "undici";
}
declare module "undici/lib/dispatcher/proxy-agent.js" {
  export { ProxyAgent as default } from "undici";
}
declare module "undici/lib/api/api-connect.js" {
  const connect: import("undici").Dispatcher["connect"];
  export default connect;
}
declare module "undici/lib/web/websocket/websocket.js" {
  const exports: { WebSocket: typeof import("undici").WebSocket };
  export default exports;
}
