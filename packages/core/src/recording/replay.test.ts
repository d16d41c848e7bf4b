import { readFileSync } from "node:fs";
import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { createSession, type SessionOptions, type Turn } from "../index.ts";
import { aborted, call, eventsOf, gate, tool } from "../session.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";
import { createRecordingClient, openReplay } from "./index.ts";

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

it("replays a cancelled turn, and the turn after it", async () => {
  const file = join(tempDir(), "run.jsonl");
  const asked = gate();
  const model = createScriptedClient([
    (_, signal) => {
      asked.open();
      return aborted(signal);
    },
    "Back.",
  ]);
  const recorded = createSession({ client: createRecordingClient(model, { file }), model: testModel() });
  const turn = recorded.run("Go");
  await asked.opened;
  await turn.cancel();
  await recorded.run("More");
  const session = createSession(await openReplay(file));
  await expect(session.run("Go")).rejects.toMatchObject({ code: "cancelled" });
  expect((await session.run("More")).text).toBe("Back.");
});

it.each([true, false])("replays a turn that was cancelled during a tool (cancelled again: %s)", async (again) => {
  const file = join(tempDir(), "run.jsonl");
  async function run(options: Omit<SessionOptions, "tools">, cancel: boolean) {
    let turn: Turn;
    const slow = tool("slow", (_, { signal }) => {
      if (!cancel) return "Finished.";
      setTimeout(() => turn.cancel());
      return aborted(signal).catch(() => `Stopped at ${Math.random()}`);
    });
    const session = createSession({ ...options, tools: [slow] });
    for (const prompt of ["Go", "Once more"]) {
      turn = session.run(prompt);
      await expect(turn).rejects.toMatchObject({ code: "cancelled" });
    }
  }
  const client = createRecordingClient(createScriptedClient([call("slow"), call("slow")]), { file });
  await run({ client, model: testModel() }, true);
  const replay = await openReplay(file);
  await run(replay, again);
  replay.client.assertDone();
});

it("replays under other tools, as long as those that were called are there", async () => {
  const session = createSession({
    ...(await openReplay(await record())),
    tools: [tool("new", () => ""), ...reads("hello")],
  });
  expect((await session.run("Read it")).text).toBe("It says hello.");
});

it("replays cut results and compactions under a context of another size", async () => {
  const file = join(tempDir(), "run.jsonl");
  const long = Array.from({ length: 3000 }, (_, line) => line).join("\n");
  const client = createRecordingClient(createScriptedClient([call("read"), "Read.", "Summary."]), { file });
  const recorded = createSession({ client, model: testModel({ context_window: 4096 }), tools: reads(long) });
  await recorded.run("Go");
  await recorded.compact();
  const replay = async (text: string) =>
    createSession({ ...(await openReplay(file)), tools: reads(text), developerInstructions: "/deep".repeat(20) });
  const session = await replay(long);
  await session.run("Go");
  expect((await session.compact()).text).toBe("Summary.");
  await expect((await replay(`${long}!`)).run("Go")).rejects.toMatchObject({ code: "replay_mismatch" });
});

it("records requests that end in another order than they began", async () => {
  const file = join(tempDir(), "run.jsonl");
  const [asked, overtaken] = [gate(), gate()];
  const late = () => {
    asked.open();
    return overtaken.opened.then(() => "Slow.");
  };
  const client = createRecordingClient(createScriptedClient([late, "One.", "Two."]), { file });
  const slow = createSession({ client, model: testModel() }).run("Wait");
  await asked.opened;
  const quick = createSession({ client, model: testModel() });
  await quick.run("1");
  overtaken.open();
  await slow;
  await quick.run("2");
  const replay = await openReplay(file);
  const session = createSession(replay);
  await session.run("1");
  await createSession(replay).run("Wait");
  expect((await session.run("2")).text).toBe("Two.");
});

it("refuses a file that is no recording", async () => {
  const dir = tempDir({ "other.json": "{}" });
  await expect(openReplay(join(dir, "other.json"))).rejects.toThrow("not a Windlass recording");
  await expect(openReplay(join(dir, "absent"))).rejects.toThrow("ENOENT");
});

it("records over an earlier recording, but over no other file", async () => {
  const recordTo = (file: string) =>
    createSession({ client: createRecordingClient(createScriptedClient(["New."]), { file }), model: testModel() }).run(
      "Go",
    );
  const earlier = await record();
  await recordTo(earlier);
  expect(readFileSync(earlier, "utf8")).not.toContain("Read it");
  const notes = join(tempDir({ "notes.md": "Mine" }), "notes.md");
  await expect(recordTo(notes)).rejects.toThrow("is not a recording");
  expect(readFileSync(notes, "utf8")).toBe("Mine");
});
