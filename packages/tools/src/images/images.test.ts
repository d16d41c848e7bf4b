import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { raw } from "../patch/tree.fixture.ts";
import { openWorkspace } from "../workspace/workspace.fixture.ts";
import { readImage } from "./read-image.ts";

const PNG = raw("\x89PNG\r\n\x1a\nrest");

it.each([
  ["png", PNG],
  ["jpeg", raw("\xff\xd8\xff\xe0rest")],
  ["gif", raw("GIF89arest")],
  ["webp", raw("RIFF\x01\0\0\0WEBPrest")],
])("knows %s by its bytes", (format, bytes) => {
  const url = `data:image/${format};base64,${bytes.toString("base64")}`;
  expect(readImage(join(tempDir({ "a.txt": bytes }), "a.txt"))).toEqual({ type: "image", url });
});

it.each([
  ["text.png", "is not a PNG, JPEG, GIF or WebP image."],
  ["empty.png", "is not a PNG"],
  ["huge.png", "it is over the limit of 32 MiB."],
  ["missing.png", "no such file or directory."],
  ["pipe.png", "it is not a regular file."],
  [".", "it is a folder."],
])("refuses %s", (name, message) => {
  const folder = tempDir({ "text.png": "<svg/>", "empty.png": "", "huge.png": PNG });
  fs.truncateSync(join(folder, "huge.png"), 32 * 1024 * 1024 + 1);
  execFileSync("mkfifo", [join(folder, "pipe.png")]);
  expect(() => readImage(join(folder, name))).toThrow(message);
});

it("shows the model an image, unless the policy hides it", async () => {
  const { cwd, call } = openWorkspace({ "project/a.png": PNG, "user/.ssh/qr.png": PNG });
  const image = readImage(join(cwd, "a.png"));
  expect(await call("view_image", { path: "a.png" })).toMatchObject({
    content: [image],
    value: { image_url: image.url },
  });
  fs.symlinkSync("../user/.ssh/qr.png", join(cwd, "link.png"));
  for (const path of ["link.png", "../user/.ssh/qr.png"]) {
    await expect(call("view_image", { path })).rejects.toThrow("may hold credentials");
  }
});
