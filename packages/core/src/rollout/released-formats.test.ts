import { cpSync, readFileSync } from "node:fs";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { createFileRolloutStore, resumeSession } from "../index.ts";
import { eventsOf, ofType } from "../session.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

// These files stand for what users have on disk, with every kind of record and item. They are never regenerated.
it.each(["v1"])("opens a %s rollout whole, and carries it on", async (version) => {
  const expected = JSON.parse(readFileSync(new URL(`fixtures/${version}.expected.json`, import.meta.url), "utf8"));
  const dir = tempDir();
  cpSync(new URL(`fixtures/${version}`, import.meta.url), dir, { recursive: true });
  const store = createFileRolloutStore({ dir });
  expect(await store.list()).toMatchObject([{ id: expected.id, cwd: "/project", title: "Hello" }]);

  await using session = await resumeSession(expected.id, {
    client: createScriptedClient(["Still here."]),
    model: testModel(),
    store,
  });
  expect({ id: session.id, usage: session.usage, history: session.history }).toEqual(expected);
  const events = await eventsOf(session.run("Go on"));
  expect([ofType(events, "warning"), events.at(-1)]).toMatchObject([[], { text: "Still here." }]);
});
