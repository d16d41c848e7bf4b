import { readFileSync } from "node:fs";
import { join } from "node:path";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { textOf } from "../index.ts";
import { open } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const model = testModel({ needs_guidance: true, edit_tool_type: "replace" });
const lines = (count) => Array.from({ length: count }, (_, at) => `line ${at}\n`).join("");

/** Has a small model read `notes.txt` by a path with a wrong slash, and then replace it. */
async function readAndWrite(text, { together = false } = {}) {
  const cwd = tempDir({ "notes.txt": text });
  const read = { name: "read_file", input: { path: "/notes.txt" } };
  const write = { name: "write_file", input: { path: "notes.txt", content: text.toUpperCase() } };
  const steps = together ? [{ calls: [read, write] }] : [{ calls: [read] }, { calls: [write] }];
  const session = await open({
    client: createScriptedClient([...steps, "Ok"]),
    model,
    cwd,
    sandbox: "workspace-write",
  });
  await session.run("Go");
  const [shown] = session.history.flatMap((item) => (item.type === "tool_result" ? textOf(item.content) : []));
  return { shown, replaced: readFileSync(join(cwd, "notes.txt"), "utf8") !== text };
}

it("reads a file whose path has a wrong slash, which may then be replaced", async () => {
  expect(await readAndWrite(lines(3))).toEqual({ shown: expect.stringContaining(lines(3)), replaced: true });
});

it("shows one page of a long file whose path has a wrong slash, and keeps the rest from being replaced", async () => {
  expect(await readAndWrite(lines(20_000))).toEqual({
    shown: expect.stringContaining("Continue with offset"),
    replaced: false,
  });
});

it("does not count such a read before its result has reached the model", async () => {
  expect((await readAndWrite(lines(3), { together: true })).replaced).toBe(false);
});
