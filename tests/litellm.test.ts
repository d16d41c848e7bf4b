import { WIRE_NAMES } from "@windlass/protocol";
import { type ScriptedServer, startScriptedServer } from "@windlass/responses-api/testing";
import { defineTool, openSession } from "@windlass/sdk";
import { describeWith } from "@windlass/test-support/needs";
import { type RealServer, startLiteLlm } from "@windlass/test-support/real-servers";
import { tempDir } from "@windlass/test-support/temp";
import { afterAll, beforeAll, expect, it } from "vitest";
import * as z from "zod";

const add = defineTool({
  name: "add",
  description: "Adds two numbers",
  parameters: z.object({ a: z.number(), b: z.number() }),
  execute: ({ a, b }) => String(a + b),
});

describeWith(["litellm"], "a real LiteLLM proxy", () => {
  let upstream: ScriptedServer;
  let proxy: RealServer;
  beforeAll(async () => {
    upstream = await startScriptedServer(({ history }) => {
      const last = history.at(-1);
      return last.type === "result"
        ? `The sum is ${last.text}.`
        : { calls: [{ name: "add", arguments: { a: 2, b: 3 } }] };
    });
    proxy = await startLiteLlm({
      fireworks: {
        model: "fireworks_ai/accounts/fireworks/models/llama-v3p3-70b-instruct",
        api_base: upstream.baseUrl,
      },
      claude: { model: "anthropic/claude-sonnet-4-5", api_base: upstream.origin },
    });
  }, 300_000);
  afterAll(async () => {
    await proxy?.close();
    await upstream?.close();
  });

  async function ask(model: string, options) {
    await using session = await openSession({
      baseUrl: proxy.baseUrl,
      model,
      home: tempDir(),
      workspace: false,
      tools: [add],
      ...options,
    });
    return await session.run("What are two and three?");
  }

  it.each(
    WIRE_NAMES.flatMap((wire) => [
      [wire, "fireworks", "chat"],
      [wire, "claude", "messages"],
    ]),
  )("carries a tool turn from the %s wire to %s", async (wire, model, upstreamWire) => {
    const { text, usage } = await ask(model, { wire });
    expect([text, upstream.requests.at(-1).wire]).toEqual(["The sum is 5.", upstreamWire]);
    expect(usage.outputTokens).toBeGreaterThan(0);
  });

  it("gets past a field that it refuses for the server behind it", async () => {
    const { text, warnings } = await ask("fireworks", { wire: "chat", parallelToolCalls: false });
    expect([text, warnings.join()]).toEqual(["The sum is 5.", expect.stringContaining("parallel_tool_calls")]);
  });
});
