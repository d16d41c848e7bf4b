import { once } from "node:events";
import { type ImagePart, WindlassError } from "@windlass/protocol";
import { errorMessage, untilAborted } from "@windlass/protocol/internal";

// Anthropic refuses an image over 5 MB in base64 or 8,000 pixels a side, and OpenAI one over about 30 megapixels.
const MAX_BASE64_LENGTH = 5_000_000;
const MAX_SIDE = 8000;
const MAX_PIXELS = 25_000_000;
/** Anthropic's limit for each image in a request that has more than twenty. */
const SHRUNK_SIDE = 2000;
/** Decoding takes about 15 bytes of memory for each pixel. */
const MAX_DECODED_PIXELS = 120_000_000;

/** It runs in a worker, because a large photo takes seconds, and WebAssembly frees its memory only with its thread. */
const SHRINK = `
const { parentPort, workerData: { library, bytes, width, height, lossless, maxBytes } } = require("node:worker_threads");
const { PhotonImage, resize, SamplingFilter } = require(library);
const image = resize(PhotonImage.new_from_byteslice(bytes), width, height, SamplingFilter.Triangle);
const png = lossless && image.get_bytes();
parentPort.postMessage(png && png.length <= maxBytes ? ["png", png] : ["jpeg", image.get_bytes_jpeg(85)]);`;

async function shrink(job: object, signal: AbortSignal | undefined): Promise<[format: string, bytes: Uint8Array]> {
  const [{ Worker }, { createRequire }] = await Promise.all([import("node:worker_threads"), import("node:module")]);
  const library = createRequire(import.meta.url).resolve("@silvia-odwyer/photon-node");
  // The library prints its failures, and the host's own flags, such as --input-type, would break the script.
  const worker = new Worker(SHRINK, { eval: true, execArgv: [], stderr: true, workerData: { ...job, library } });
  try {
    return (await untilAborted(once(worker, "message"), signal))[0];
  } finally {
    await worker.terminate();
  }
}

/** The JPEG with an Exif block that holds only this orientation, so that a photo stays upright. */
function withOrientation(jpeg: Uint8Array, orientation: number): Buffer {
  const exif = `ffe10022 457869660000 4d4d002a00000008 0001 0112000300000001 000${orientation}0000 00000000`;
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif.replaceAll(" ", ""), "hex"), jpeg.subarray(2)]);
}

async function measure(
  bytes: Buffer,
): Promise<{ type?: string; width?: number; height?: number; orientation?: number }> {
  const { imageMeta } = await import("image-meta");
  try {
    return imageMeta(bytes);
  } catch {
    // The provider judges an image that cannot be measured here.
    return {};
  }
}

/** Returns the image itself if every provider takes its size, and otherwise a copy of at most 2,000 pixels a side. */
export async function fitImage(image: ImagePart, signal?: AbortSignal): Promise<ImagePart> {
  const start = /^data:image\/\w+;base64,/.exec(image.url)?.[0].length;
  if (!start) return image;
  const bytes = Buffer.from(image.url.slice(start), "base64");
  const { type, width = 0, height = 0, orientation = 1 } = await measure(bytes);
  const [side, pixels] = [Math.max(width, height), width * height];
  if (!pixels || (side <= MAX_SIDE && pixels <= MAX_PIXELS && image.url.length <= MAX_BASE64_LENGTH)) return image;

  const refuse = (why: string, cause?: unknown): WindlassError =>
    new WindlassError("invalid_argument", `The image of ${width} × ${height} pixels is too large, and ${why}`, {
      hint: `Scale it down to ${SHRUNK_SIDE} pixels a side.`,
      cause,
    });
  if (pixels > MAX_DECODED_PIXELS) throw refuse("it has too many to be scaled down.");
  const scaled = (length: number): number => Math.max(1, Math.round(length * Math.min(1, SHRUNK_SIDE / side)));
  const maxBytes = Math.floor(MAX_BASE64_LENGTH * 0.7);
  const job = { bytes, width: scaled(width), height: scaled(height), lossless: type !== "jpg", maxBytes };
  const [format, small] = await shrink(job, signal).catch((cause: unknown) => {
    if (signal?.aborted) throw cause;
    const damaged = cause instanceof Error && cause.name === "RuntimeError";
    throw refuse(damaged ? "its data cannot be decoded." : `scaling it failed: ${errorMessage(cause)}`, cause);
  });
  const turned = format === "jpeg" && orientation > 1 && orientation <= 8;
  const data = turned ? withOrientation(small, orientation) : Buffer.from(small);
  return { type: "image", url: `data:image/${format};base64,${data.toString("base64")}` };
}
