import type { ImagePart } from "@windlass/protocol";
import { readImage as readImageFile } from "@windlass/tools";

/** Reads a PNG, JPEG, GIF or WebP file as a part of a prompt. */
export async function readImage(path: string): Promise<ImagePart> {
  return readImageFile(path);
}
