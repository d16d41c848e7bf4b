// Records a run of your agent once, then tests the agent against the recording: no server, no key, real tools.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineTool, openSession } from "@windlass/sdk";
import { startScriptedServer } from "@windlass/sdk/testing";
import * as z from "zod";

// The code under test.
async function askAboutStock(stock, options) {
  const count = defineTool({
    name: "count",
    description: "Count an item in stock",
    parameters: z.object({ item: z.string() }),
    execute: ({ item }) => stock[item] ?? 0,
  });
  const session = await openSession({ tools: [count], workspace: false, ...options });
  try {
    return (await session.run("How many anchors are left?")).text;
  } finally {
    await session.close();
  }
}

const folder = mkdtempSync(join(tmpdir(), "windlass-example-"));
const file = join(folder, "stock.jsonl");

// You would record against a real provider and commit the file. Here a scripted server stands in.
const server = await startScriptedServer([{ calls: [{ name: "count", arguments: { item: "anchor" } }] }, "Three."]);
await askAboutStock({ anchor: 3 }, { baseUrl: server.baseUrl, model: "gpt-5.5", record: file });
await server.close();

// The test itself.
assert.equal(await askAboutStock({ anchor: 3 }, { replay: file }), "Three.");
console.log("The replay matches.");

// A run that departs from the recording says where.
await askAboutStock({ anchor: 4 }, { replay: file }).catch((error) => console.log(`${error.code}: ${error.message}`));
rmSync(folder, { recursive: true });
