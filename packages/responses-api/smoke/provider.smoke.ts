import { afterAll, expect, it } from "vitest";
import { createProvider } from "../src/index.ts";
import { plainModel, readFile, request, result, run, say, user } from "../src/requests.fixture.ts";

const { WINDLASS_SMOKE_BASE_URL: baseUrl, WINDLASS_SMOKE_API_KEY: apiKey, WINDLASS_SMOKE_MODEL: slug } = process.env;
if (!baseUrl || !slug) {
  throw new Error(
    "Set WINDLASS_SMOKE_BASE_URL and WINDLASS_SMOKE_MODEL, and WINDLASS_SMOKE_API_KEY if a key is needed.",
  );
}

const provider = createProvider({ baseUrl, apiKey, env: process.env });
const model = { ...plainModel, slug, used_fallback_model_metadata: true };
afterAll(() => provider.close());

async function ask(fields) {
  const reasoningEffort = process.env.WINDLASS_SMOKE_EFFORT;
  const outcome = await run(provider.client, request({ model, reasoningEffort, ...fields }));
  if (outcome.error) throw outcome.error;
  return outcome;
}

it("streams text and reports usage", async () => {
  const { text, completed } = await ask({ input: [user("Say hello.")] });
  expect(text).not.toBe("");
  expect(completed.usage.inputTokens).toBeGreaterThan(0);
});

it("calls a tool, and takes the result with tools and without", async () => {
  // A real model follows the sentence, and the tests' tiny model follows `@call`.
  const input = [user("Read hello.txt with the read_file tool and tell me what it says. @call")];
  const { items } = await ask({ input, tools: [readFile] });
  const calls = items.filter((item) => item.type === "tool_call");
  expect(JSON.parse(calls[0].input).path).toContain("hello.txt");
  input.push(...items, ...calls.map(({ callId }) => result(callId, { content: [say("Good morning")] })));
  expect((await ask({ input, tools: [readFile] })).text).not.toBe("");
  expect((await ask({ input: [...input, user("Sum this up in one line.")] })).text).not.toBe("");
});
