import type { CallToolResult, ContentBlock, ReadResourceResult } from "@modelcontextprotocol/client";
import type { ContentPart, ToolOutput } from "@windlass/protocol";

/** What providers accept. Any other image would get every later request refused. */
const IMAGE_TYPE = /^image\/(?:png|jpeg|gif|webp)$/;

const text = (value: string): ContentPart => ({ type: "text", text: value });

function binaryPart(base64: string, mimeType = "application/octet-stream"): ContentPart {
  const bytes = Buffer.from(base64, "base64");
  if (!IMAGE_TYPE.test(mimeType) || bytes.length === 0)
    return text(`[${bytes.length} bytes of ${mimeType}, not shown]`);
  return { type: "image", url: `data:${mimeType};base64,${bytes.toString("base64")}` };
}

/** A resource's content, for a model. */
export function resourceParts(resource: ReadResourceResult["contents"][number]): ContentPart[] {
  const title = `Resource ${resource.uri}:`;
  if ("text" in resource) return [text(`${title}\n${resource.text}`)];
  const isText = resource.mimeType?.startsWith("text/") || resource.mimeType === "application/json";
  if (isText) return [text(`${title}\n${new TextDecoder().decode(Buffer.from(resource.blob, "base64"))}`)];
  return [text(title), binaryPart(resource.blob, resource.mimeType)];
}

function blockParts(block: ContentBlock): ContentPart[] {
  if (block.type === "text") return [text(block.text)];
  if (block.type === "resource") return resourceParts(block.resource);
  if (block.type !== "resource_link") return [binaryPart(block.data, block.mimeType)];
  const { uri, name, description, mimeType } = block;
  return [text(`Resource link: ${JSON.stringify({ uri, name, description, mimeType })}`)];
}

function jsonOf(block: string): string {
  try {
    return JSON.stringify(JSON.parse(block));
  } catch {
    return JSON.stringify(block);
  }
}

/** A tool's result: its content for the model, and the whole of it for scripts. */
export function toolResult(result: CallToolResult, elapsedMs: number): ToolOutput {
  const { structuredContent, isError } = result;
  const json = structuredContent == null ? undefined : JSON.stringify(structuredContent);
  // Servers repeat structured content as text for older clients, whole or unwrapped. The model needs it once.
  const repeats = (block: ContentBlock): boolean =>
    block.type === "text" && (json === jsonOf(block.text) || json === `{"result":${jsonOf(block.text)}}`);
  const blocks = json ? result.content.filter((block) => !repeats(block)) : result.content;
  const status = isError ? "The tool reported an error.\n" : "";
  const header = `${status}Wall time: ${(elapsedMs / 1000).toFixed(4)} seconds\nOutput:${json ? `\n${json}` : ""}`;
  return { content: [text(header), ...blocks.flatMap(blockParts)], value: result, ...(isError && { isError }) };
}
