import { WIRE_NAMES } from "@windlass/protocol";
import { defineTool, openSession } from "@windlass/sdk";
import { describeWith } from "@windlass/test-support/needs";
import { type RealServer, startLlamaServer } from "@windlass/test-support/real-servers";
import { tempDir } from "@windlass/test-support/temp";
import { toolCall } from "@windlass/test-support/tiny-gguf";
import { afterAll, beforeAll, expect, it } from "vitest";

describeWith(["llama-server"], "patterns that real llama.cpp cannot turn into a grammar", () => {
  let server: RealServer;
  beforeAll(async () => {
    const scenes = { "@good": toolCall("find", { key: "abc7" }), "@bad": toolCall("find", { key: "NO" }) };
    server = await startLlamaServer({ scenes });
  });
  afterAll(() => server?.close());

  it.each(
    WIRE_NAMES.flatMap((wire) => [
      [wire, "[a-z]+"],
      [wire, String.raw`^\w+\d$`],
    ]),
  )("work on the %s wire, and %s still checks the arguments", async (wire, pattern) => {
    const found: string[] = [];
    const find = defineTool({
      name: "find",
      description: "Finds",
      parameters: { type: "object", properties: { key: { type: "string", pattern } }, required: ["key"] },
      execute: ({ key }) => void found.push(key),
    });
    const { baseUrl, model } = server;
    await using session = await openSession({ baseUrl, model, wire, home: tempDir(), workspace: false, tools: [find] });
    await session.run("Find it. @good");
    await session.run("Find another. @bad");
    expect(found).toEqual(["abc7"]);
    expect(session.history.findLast((item) => item.type === "tool_result").isError).toBe(true);
  });
});
