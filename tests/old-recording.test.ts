import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openSession } from "@windlass/sdk";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";

// Recorded by cde5622 from a scripted model. It has think tags, one id for all calls, three calls that were refused,
// a patch, a turn that was cancelled during a command, and a compaction.
const replay = fileURLToPath(new URL("fixtures/recording-v1.jsonl", import.meta.url));
const open = (cwd: string) => openSession({ replay, cwd, sandbox: "danger-full-access" });

it("replays a version 1 recording", async () => {
  const cwd = tempDir({ "sum.sh": "echo $((2 - 3))\n" });
  await using session = await open(cwd);
  expect((await session.run("Fix the sum")).text).toBe("Fixed.");
  await expect(session.run("Wait")).rejects.toMatchObject({ code: "cancelled" });
  await session.run("Is it fixed?");
  await session.compact();
  expect((await session.run("Run it")).text).toBe("It prints 5.");
  expect(readFileSync(join(cwd, "log"), "utf8")).toBe("once\n");
});

it.each([
  ["output", "echo $((2 - 4))\n", /Request 2 .*\n.*-1.*\n.*-2/],
  ["a patch's outcome", "echo -1\n", /Request 7 .*\n.*done.*\n.*an error/],
])("still notices a change of %s", async (_, script, message) => {
  await using session = await open(tempDir({ "sum.sh": script }));
  await expect(session.run("Fix the sum")).rejects.toThrow(message);
});
