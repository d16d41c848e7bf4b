import type { ImagePart } from "@windlass/protocol";
import { fitImage, imageOf, readImage as readImageFile } from "@windlass/tools";

/** Reads a PNG, JPEG, GIF or WebP file as a part of a prompt. One that is too large for a provider is scaled down. */
export async function readImage(path: string): Promise<ImagePart> {
  return fitImage(readImageFile(path));
}

/** Like {@link readImage}, for an image that is in memory. Errors call it `name`. */
export async function imageFromBytes(name: string, bytes: Buffer): Promise<ImagePart> {
  return fitImage(imageOf(name, bytes));
}
