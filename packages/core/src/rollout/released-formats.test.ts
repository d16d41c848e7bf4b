import { cpSync, readFileSync } from "node:fs";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { createFileRolloutStore, resumeSession } from "../index.ts";
import { eventsOf, ofType, texts } from "../session.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

// These files stand for what users have on disk, with every kind of record and item. They are never regenerated.
it.each(["v1", "v2"])("opens a %s rollout whole, and carries it on", async (version) => {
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
  const { id, usage, history, turns, pending } = session;
  const transcript = await session.transcript();
  // Format 1 did not record turns.
  const later = version === "v1" ? {} : { turns, pending, transcript };
  expect({ id, usage, history, ...later }).toEqual(expected);
  expect(texts(transcript)).toContain("Hello.");
  const events = await eventsOf(session.run("Go on"));
  expect([ofType(events, "warning"), events.at(-1)]).toMatchObject([[], { text: "Still here." }]);
  await session.close();

  await using again = await resumeSession(id, { client: createScriptedClient([]), model: testModel(), store });
  expect(again.history).toEqual(session.history);
  await again.rewind({ turns: turns.length });
  expect(texts(again.history).slice(-3)).toEqual(["Hello", "reasoning", "Hello."]);
});
