export {
  asCount,
  asObject,
  asObjects,
  asText,
  defined,
  isObject,
  type JsonObject,
  parseJson,
} from "@windlass/protocol/internal";
