import { fileURLToPath } from "node:url";
import type { ContentBlock, ToolCallContent } from "@agentclientprotocol/sdk";
import { type ContentPart, type ImagePart, WindlassError } from "@windlass/protocol";
import { imageFromBytes } from "@windlass/sdk/internal";

/** Editors draw text as Markdown. The fence is longer than any in the text, so that the text stays text. */
function fenced(text: string, language = ""): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

/** A text to show verbatim under a call. */
export function verbatim(text: string, language?: string): ToolCallContent[] {
  return text === "" ? [] : [{ type: "content", content: { type: "text", text: fenced(text, language) } }];
}

/** The images among a result's parts, to show under its call. */
export function imagesOf(parts: readonly ContentPart[]): ToolCallContent[] {
  return parts.flatMap((part) => {
    const [, mimeType, data] = (part.type === "image" && /^data:([^;,]+);base64,(.*)/s.exec(part.url)) || [];
    return mimeType && data ? [{ type: "content", content: { type: "image", mimeType, data } } as const] : [];
  });
}

/** A local file is named by its path, which the model's tools take, and keeps a fragment such as `#L3:9`. */
function nameOf(uri: string): string {
  return uri.startsWith("file:///") ? fileURLToPath(uri) + new URL(uri).hash : uri;
}

/** An editor's prompt as a turn's input. A linked file is only named, so the model reads it within the sandbox. */
export async function promptInput(blocks: readonly ContentBlock[]): Promise<ContentPart[]> {
  const images: ImagePart[] = [];
  let text = "";
  let attached = "";
  const mention = (uri: string): string => `${/\S$/.test(text) ? " " : ""}\`${nameOf(uri)}\``;
  for (const block of blocks) {
    switch (block.type) {
      case "text":
        text += block.text;
        break;
      case "image":
        images.push(await imageFromBytes("The attached image", Buffer.from(block.data, "base64")));
        break;
      case "resource_link":
        text += mention(block.uri);
        break;
      case "resource": {
        const { resource } = block;
        text += mention(resource.uri);
        if ("text" in resource) attached += `\n\n${nameOf(resource.uri)}:\n${fenced(resource.text)}`;
        else images.push(await imageFromBytes(nameOf(resource.uri), Buffer.from(resource.blob, "base64")));
        break;
      }
      case "audio":
        throw new WindlassError("invalid_argument", "A prompt cannot hold audio.");
    }
  }
  return text === "" ? images : [...images, { type: "text", text: text + attached }];
}
