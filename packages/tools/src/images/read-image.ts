import { resolve } from "node:path";
import { type ImagePart, type ReadResult, WindlassError } from "@windlass/protocol";
import { readRealPath, realPath } from "@windlass/sandbox/internal";
import { MIB, wholeFile } from "../files/read-result.ts";

/** Enough for a photo of 50 megapixels, which is scaled down before it is sent. */
export const MAX_IMAGE_MIB = 32;

/** How each format starts, in hex. */
const SIGNATURES = {
  png: /^89504e470d0a1a0a/,
  jpeg: /^ffd8ff/,
  gif: /^474946383[79]61/,
  webp: /^52494646.{8}57454250/,
};

/** Turns a file that was read into an image. Errors call it `name`. */
export function toImagePart(name: string, file: ReadResult): ImagePart {
  return imageOf(name, wholeFile(`the image ${name}`, file, MAX_IMAGE_MIB));
}

/** Turns the bytes of a PNG, JPEG, GIF or WebP file into an image. Errors call it `name`. */
export function imageOf(name: string, bytes: Buffer): ImagePart {
  const start = bytes.toString("hex", 0, 12);
  const [format] = Object.entries(SIGNATURES).find(([, signature]) => signature.test(start)) ?? [];
  if (!format) {
    throw new WindlassError("invalid_argument", `${name} is not a PNG, JPEG, GIF or WebP image.`, {
      hint: "Convert it to one of those formats.",
    });
  }
  return { type: "image", url: `data:image/${format};base64,${bytes.toString("base64")}` };
}

/** Reads a PNG, JPEG, GIF or WebP file of up to 32 MiB, for a prompt. Its bytes decide the type, not its name. */
export function readImage(path: string): ImagePart {
  return toImagePart(path, readRealPath(realPath(resolve(path)), MAX_IMAGE_MIB * MIB));
}
