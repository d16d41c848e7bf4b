import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { createSession } from "../index.ts";
import { call, eventsOf, tool } from "../session.fixture.ts";
import { createRecordingClient, createScriptedClient, openReplay } from "./index.ts";

const reads = (text: string) => [tool("read", () => `Wall time: ${Math.random()} seconds\n${text}`)];

async function record() {
  const file = join(tempDir(), "run.jsonl");
  const script = [call("read"), "It says hello.", new WindlassError("quota", "No credit for sk-made-up-012345")];
  const client = createRecordingClient(createScriptedClient(script), { file, secrets: ["sk-made-up-012345"] });
  const session = createSession({ client, model: testModel(), tools: reads("hello"), developerInstructions: "Monday" });
  await session.run("Read it");
  await eventsOf(session.run("More"));
  return file;
}

it("replays answers and failures, whatever the timings and the context, and holds no secret", async () => {
  const file = await record();
  const replay = await openReplay(file);
  const session = createSession({ ...replay, tools: reads("hello"), developerInstructions: "Tuesday" });
  expect((await session.run("Read it")).text).toBe("It says hello.");
  expect(() => replay.client.assertDone()).toThrow("2 of the script's 3");
  await expect(session.run("More")).rejects.toMatchObject({ code: "quota" });
  await expect(session.run("Beyond")).rejects.toMatchObject({ code: "replay_mismatch" });
  expect(readFileSync(file, "utf8")).not.toContain("sk-made-up");
  expect(readFileSync(file, "utf8").match(/Read it/g)).toHaveLength(1);
});

it.each([
  ["Write it", reads("hello"), /Request 1 .* item 1\.\n.*Read it.*\n.*Write it/],
  ["Read it", reads("goodbye"), /Request 2 .* item 3\.\n.*hello.*\n.*goodbye/],
  ["Read it", [], /Request 1 .* the tools/],
])("says where a replay departs (%#)", async (prompt, tools, message) => {
  const session = createSession({ ...(await openReplay(await record())), tools });
  await expect(session.run(prompt)).rejects.toThrow(message);
});

it("lets the user ignore what differs from run to run", async () => {
  const replay = await openReplay(await record(), { normalise: (text) => text.toLowerCase() });
  expect((await createSession({ ...replay, tools: reads("HELLO") }).run("Read it")).steps).toBe(2);
});

it("refuses a file that is no recording", async () => {
  const dir = tempDir({ "other.json": "{}" });
  await expect(openReplay(join(dir, "other.json"))).rejects.toThrow("not a Windlass recording");
  await expect(openReplay(join(dir, "absent"))).rejects.toThrow("ENOENT");
});
