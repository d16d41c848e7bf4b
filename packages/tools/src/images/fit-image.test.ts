import { PhotonImage } from "@silvia-odwyer/photon-node";
import { imageMeta } from "image-meta";
import { expect, it } from "vitest";
import { fitImage } from "./fit-image.ts";

const picture = (width, height) => new PhotonImage(new Uint8Array(width * height * 4).fill(200), width, height);
const part = (bytes, format = "png") => ({
  type: "image",
  url: `data:image/${format};base64,${Buffer.from(bytes).toString("base64")}`,
});
const measured = ({ url }) => imageMeta(Buffer.from(url.split(",")[1], "base64"));

it("leaves alone an image that fits, one that it cannot measure, and a link", async () => {
  for (const image of [part(picture(3000, 8).get_bytes()), part([1, 2]), { type: "image", url: "https://a.test/b" }]) {
    expect(await fitImage(image)).toBe(image);
  }
});

it("scales down a long screenshot without loss", async () => {
  expect(measured(await fitImage(part(picture(40, 8064).get_bytes())))).toEqual({
    type: "png",
    width: 10,
    height: 2000,
  });
});

it("scales down a photo, and keeps it upright", async () => {
  const jpeg = picture(8064, 40).get_bytes_jpeg(80);
  const exif = Buffer.from("ffe1002245786966000049492a0008000000010012010300010000000600000000000000", "hex");
  const photo = part(Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]), "jpeg");
  expect(measured(await fitImage(photo))).toEqual({ type: "jpg", width: 2000, height: 10, orientation: 6 });
});

it("encodes again a file that is too large for its bytes alone", async () => {
  const padded = part(Buffer.concat([picture(8, 8).get_bytes(), Buffer.alloc(4_000_000)]));
  expect((await fitImage(padded)).url.length).toBeLessThan(1000);
});

it("refuses a large image that is damaged or would take too much memory, and stops when cancelled", async () => {
  const png = Buffer.from(picture(9000, 1).get_bytes());
  await expect(fitImage(part(png.subarray(0, 40)))).rejects.toThrow("its data cannot be decoded");
  await expect(fitImage(part(png), AbortSignal.abort())).rejects.toMatchObject({ code: "cancelled" });
  png.writeUInt32BE(60_000, 20);
  await expect(fitImage(part(png))).rejects.toThrow("too many to be scaled down");
});
