import { defineFreeformTool, type ModelRequest, PORTABLE_CAPABILITIES, WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { describe, expect, it } from "vitest";
import { adaptClient, createSession } from "../index.ts";

const model = testModel({ apply_patch_tool_type: "freeform" });
const answer = { type: "assistant_message", content: [{ type: "text", text: "Done." }] };

/** A host's own client, which gives each of these items, or fails with each of these errors, in turn. */
function custom(...steps) {
  const requests: ModelRequest[] = [];
  async function* stream(request) {
    const step = steps[requests.push(request) - 1];
    if (step instanceof Error) throw step;
    if (step === "cut") return;
    yield { type: "item", item: step };
    yield { type: "completed" };
  }
  return { requests, stream };
}

describe("a custom client", () => {
  const got: string[] = [];
  const namespace = { name: "text", description: "Text" };
  const shout = defineFreeformTool({
    name: "shout",
    namespace,
    description: "Shouts",
    execute: (input) => void got.push(input),
  });

  it("gets flat functions by default, and its calls reach the freeform tool", async () => {
    const call = {
      type: "tool_call",
      kind: "function",
      callId: "x".repeat(99),
      name: "text__shout",
      input: '{"input":"hi"}',
    };
    const client = custom(call, answer);
    const session = createSession({ client, model, tools: [shout] });
    await session.run("Go");
    const [first, second] = client.requests;
    expect(first.tools).toMatchObject([{ kind: "function", name: "text__shout", parameters: { required: ["input"] } }]);
    expect(got).toEqual(["hi"]);
    expect(second.input.slice(-2)).toMatchObject([call, { kind: "function", callId: call.callId }]);
    expect(session.history.at(-3)).toMatchObject({ kind: "freeform", name: "shout", namespace: "text", input: "hi" });
    expect(second.tools).toBe(first.tools);
    expect(second.input[0]).toBe(first.input[0]);
  });

  it("gets what its capabilities allow", async () => {
    const client = custom(answer);
    const capabilities = { ...PORTABLE_CAPABILITIES, freeform_tools: true, namespace_tools: true };
    await createSession({ client, model, capabilities, tools: [shout] }).run("Go");
    expect(client.requests[0].tools).toMatchObject([{ kind: "freeform", name: "shout", namespace }]);
  });

  const busy = (details) => new WindlassError("server_error", "Busy", { retryable: true, details });

  it("is retried after a retryable error, and after a stream that just ends", async () => {
    const turn = createSession({ client: custom(busy({ retryAfterMs: 1 }), "cut", answer), model }).run("Go");
    const retries = [];
    for await (const event of turn) if (event.type === "retry") retries.push(event.error.code);
    expect([retries, (await turn).text]).toEqual([["server_error", "stream_interrupted"], "Done."]);
  });

  it.each([
    ["its budget is spent", busy(), 3],
    ["a client inside it has spent the budget", busy({ retries: 5 }), 1],
    ["the error is not retryable", new WindlassError("auth", "No"), 1],
  ])("fails when %s", async (_, error, requests) => {
    const inner = custom(error, error, error, error);
    const client = adaptClient(inner, { maxRetries: 2, retryDelayMs: 1 });
    await expect(createSession({ client, model }).run("Go")).rejects.toMatchObject({ code: error.code });
    expect(inner.requests).toHaveLength(requests);
  });
});
