import { join } from "node:path";
import { tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { DroppedImages } from "./dropped-images.ts";
import { FileIndex } from "./file-index.ts";

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));

it("ranks a name's start, then a name's part, then folders, then scattered letters", async () => {
  const names = ["deep/down/Parse.ts", "reparse.ts", "parse/index.ts", "p-a-r-s-e.ts", "pa/rs/e.ts", "other.ts"];
  const found = await new FileIndex(tempRepo(empty(...names))).search("parse", 10);
  expect(found).toEqual(["parse/", ...names.slice(0, -1)]);
});

it("follows the ignore rules of the folders above and below, as Git does", async () => {
  const root = tempRepo({
    ".gitignore": "*.log\r\n/app/built/\r\n",
    ".git/info/exclude": "private.txt",
    "app/keep/.gitignore": "!wanted.log",
    ...empty("outside.ts", "app/a.ts", "app/a.log", "app/private.txt", "app/built/b.js", "app/keep/wanted.log"),
  });
  const found = await new FileIndex(join(root, "app")).search("", 10);
  expect(found).toEqual(["a.ts", "keep/", "keep/.gitignore", "keep/wanted.log"]);
});

it("takes an image's path in each form that terminals paste, and leaves other text", () => {
  const cwd = tempDir(empty("it's a.PNG", "b.jpg", "notes.txt"));
  const path = join(cwd, "it's a.PNG");
  const images = Object.assign(new DroppedImages(), { cwd });
  const forms = [path, `"${path}" `, path.replace(/[' ]/g, "\\$&"), `'${path.replace("'", "'\\''")}'`];
  for (const form of [...forms, `file://${encodeURI(path)}\n`])
    expect(images.pathsIn(images.mark(form))).toEqual([path]);
  expect(images.pathsIn(images.mark(`b.jpg "${path}"`))).toEqual([join(cwd, "b.jpg"), path]);
  for (const text of ["notes.txt", "gone.png", "see b.jpg", "file://host/b.jpg", " "])
    expect(images.mark(text)).toBeUndefined();
});
