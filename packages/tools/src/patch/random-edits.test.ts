import fs from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { expect, it } from "vitest";
import { applyPatch } from "./index.ts";
import { failingFs, gitApply, patchOf, snapshot, trackedFiles } from "./tree.fixture.ts";

/** For each encoding: text that such a file can hold, and how its bytes, a patch and a command spell it. */
const ENCODINGS = {
  utf8: { words: ["é", "日本", "😀"], bytes: (text) => Buffer.from(text), bom: "" },
  bom: { words: ["é", "—"], bytes: (text) => Buffer.from(text), bom: "\ufeff" },
  latin1: { words: ["é", "ñ ü"], bytes: (text) => Buffer.from(text, "latin1"), bom: "", mark: "ß " },
  invalid: { words: [], bytes: (text) => Buffer.from(text, "latin1"), bom: "", mark: "\xc3\xa9\xff " },
};
const quote = (text) => text.replace("\xc3\xa9\xff", "é\ufffd");

const file = fc.constantFrom(...Object.keys(ENCODINGS)).chain((encoding) => {
  const word = fc.constantFrom("x", "\t y", "@@", "*** End Patch", "+-", "\\ z", ...ENCODINGS[encoding].words);
  const line = fc.record({
    word,
    crlf: fc.boolean(),
    remove: fc.nat(3).map((roll) => roll === 0),
    added: fc.oneof(fc.constant([]), fc.constant([]), fc.array(word, { maxLength: 2 })),
  });
  return fc.record({
    encoding: fc.constant(encoding),
    lines: fc.array(line, { minLength: 1, maxLength: 25, size: "max" }),
    ends: fc.constantFrom("\n", "\r\n", "\r", "mixed"),
    finalNewline: fc.boolean(),
    mode: fc.constantFrom(0o644, 0o600, 0o755, 0o664, 0o700),
    action: fc.constantFrom("update", "update", "move", "delete", "add", "leave"),
  });
});

/** A file's bytes before and after its edits, and the chunks that ask for them. */
function editsOf({ encoding, lines, ends, finalNewline }) {
  const { bytes, bom, mark = "" } = ENCODINGS[encoding];
  const old = lines.map((line, at) => ({
    ...line,
    text: `${mark}${at} ${line.word}`,
    end: ends === "mixed" ? (line.crlf ? "\r\n" : "\n") : ends,
  }));
  const last = old.at(-1);
  last.added = old.some((line) => line.remove) ? last.added : ["z"];
  if (!finalNewline) last.end = old.at(-2)?.end ?? "\n";
  const content = (parts, cut) =>
    bytes(bom + parts.map(({ text, end }, at) => text + (cut && at === parts.length - 1 ? "" : end)).join(""));
  const next = old.flatMap((line) => [
    ...(line.remove ? [] : [line]),
    ...line.added.map((text) => ({ text, end: line.end })),
  ]);
  const chunks = old
    .filter((line) => line.remove || line.added.length > 0)
    .flatMap((line) => ["@@", (line.remove ? "-" : " ") + quote(line.text), ...line.added.map((text) => `+${text}`)]);
  const endsUntouched = old.slice(0, -1).includes(next.at(-1));
  return { before: content(old, !finalNewline), after: content(next, !finalNewline && !endsUntouched), chunks };
}

function scenario(files) {
  const [start, expected, lines] = [{}, {}, []];
  for (const [index, spec] of files.entries()) {
    const { action, mode } = spec;
    const { before, after, chunks } = editsOf(spec);
    const [name, fresh] = [`f ${index}`, `new${index % 2}/deep/ü"${index}`];
    start[name] = { bytes: before, mode };
    if (action === "update") lines.push(`*** Update File: ${name}`, ...chunks);
    if (action === "move") lines.push(`*** Update File: ${name}`, `*** Move to: ${fresh}`, ...chunks);
    if (action === "delete") lines.push(`*** Delete File: ${name}`);
    if (action === "add") lines.push(`*** Add File: ${fresh}`, "+néw");
    if (action === "add") expected[fresh] = { bytes: "néw\n" };
    if (action === "add" || action === "leave") expected[name] = start[name];
    if (action === "update" || action === "move") expected[action === "move" ? fresh : name] = { bytes: after, mode };
  }
  return { start, expected, patch: patchOf(...lines) };
}

function plant(files) {
  const root = tempDir(Object.fromEntries(Object.entries(files).map(([name, { bytes }]) => [name, bytes])));
  for (const [name, { mode }] of Object.entries(files)) if (mode) fs.chmodSync(join(root, name), mode);
  return root;
}

const scenarios = fc
  .array(file, { minLength: 1, maxLength: 4 })
  .filter((files) => files.some(({ action }) => action !== "leave"))
  .map(scenario);
const withModes = (root) => snapshot(root, (stats) => stats.mode);

it("gives the expected bytes and modes, and a diff with which Git does the same", async () => {
  await fc.assert(
    fc.asyncProperty(scenarios, async ({ start, expected, patch }) => {
      const [cwd, copy] = [plant(start), plant(start)];
      const { diff } = await applyPatch(patch, { cwd });
      expect(withModes(cwd)).toEqual(withModes(plant(expected)));
      gitApply(copy, diff);
      expect(trackedFiles(copy)).toEqual(trackedFiles(cwd));
    }),
    { numRuns: 150 },
  );
});

it("leaves the tree unchanged when any one write fails", async () => {
  const refused = new Set();
  await fc.assert(
    fc.asyncProperty(scenarios, fc.boolean(), async ({ start, expected, patch }, hardLinks) => {
      const exactly = (root) => snapshot(root, (stats) => [stats.mode, stats.ino, stats.nlink, stats.mtimeMs]);
      const patched = withModes(plant(expected));
      let cwd = plant(start);
      for (let point = 0, failed = "yet to run"; failed; point++) {
        const before = exactly(cwd);
        let calls = 0;
        failed = "";
        const broken = failingFs((call) => {
          if (calls++ !== point) return call === "linkSync" && !hardLinks;
          failed = call;
          return true;
        });
        const result = await applyPatch(patch, { cwd, fs: broken }).catch((error) => error);
        if (result instanceof Error) {
          expect(result.message).toContain("no space left on device");
          expect(exactly(cwd)).toEqual(before);
          refused.add(failed);
          continue;
        }
        // A link has a fallback, and a backup is removed only once the whole patch is in place.
        expect(["", "linkSync", "unlinkSync"]).toContain(failed);
        for (const path of result.leftovers) fs.rmSync(path);
        expect(withModes(cwd)).toEqual(patched);
        cwd = plant(start);
      }
    }),
    { numRuns: 30 },
  );
  expect([...refused].sort()).toEqual(["fchmodSync", "mkdirSync", "openSync", "renameSync", "writeFileSync"]);
});
