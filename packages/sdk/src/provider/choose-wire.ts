import { WIRE_NAMES, type Wire, type WireName } from "@windlass/protocol";
import { responsesWire } from "@windlass/responses-api";
import type { Endpoint } from "./choose-provider.ts";

/** The wire that a URL names, when it is that of the endpoint itself, as consoles show it. */
function wireOfUrl(baseUrl = ""): WireName | undefined {
  const path = baseUrl.replace(/\/*(\?.*)?$/, "");
  if (path.endsWith("/chat/completions")) return "chat";
  return WIRE_NAMES.find((name) => name !== "chat" && path.endsWith(`/${name}`));
}

/** The wire that the option, the provider's table, its URL or its preset names. Only that one is loaded. */
export async function chooseWire({ table, baseUrl, preset }: Endpoint, option?: WireName | Wire): Promise<Wire> {
  const wire = option ?? table.wire_api ?? wireOfUrl(baseUrl) ?? preset?.wire ?? "responses";
  if (typeof wire === "object") return wire;
  if (wire === "responses") return responsesWire;
  const { chatWire, messagesWire } = await import("@windlass/wires");
  return { chat: chatWire, messages: messagesWire }[wire];
}
