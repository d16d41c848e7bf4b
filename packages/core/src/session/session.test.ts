import {
  type ContextSection,
  type ModelEvent,
  PORTABLE_CAPABILITIES,
  type Toolkit,
  WindlassError,
} from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { expect, it } from "vitest";
import { call, eventsOf, ofType, scripted, texts, tool } from "../session.fixture.ts";

it("appends changed settings and context, and never rewrites what it has sent", async () => {
  let context: ContextSection[] = [{ key: "agents", role: "user", text: "Use tabs." }];
  const { session, client } = scripted(() => "Ok.", {
    instructions: "First.",
    toolkits: [{ startTurn: () => ({ context }) }],
  });
  await session.run("1");
  await session.run("2");
  context = [{ key: "agents", role: "user", text: "Use spaces." }];
  session.update({ instructions: "Second." });
  await session.run("3");
  context = [];
  await session.run("4");
  await session.run("5");
  expect(new Set(client.requests.map((request) => request.instructions))).toEqual(new Set(["First."]));
  expect(new Set(client.requests.map((request) => request.tools)).size).toBe(2);
  expect(texts(session.history).filter((text) => text !== "Ok.")).toEqual([
    "Use tabs.",
    "1",
    "2",
    expect.stringMatching(/replace.*Second\./s),
    "Use spaces.",
    "3",
    expect.stringContaining("no longer applies"),
    "4",
    "5",
  ]);
});

it("warns of fallback metadata once, and still runs", async () => {
  const { session } = scripted(() => "Ok.", {
    model: { ...testModel({ slug: "mystery" }), used_fallback_model_metadata: true },
  });
  const events = [...(await eventsOf(session.run("1"))), ...(await eventsOf(session.run("2")))];
  expect(ofType(events, "warning")).toEqual([{ type: "warning", message: expect.stringContaining("mystery") }]);
  expect(ofType(events, "turn.completed")).toHaveLength(2);
  expect(ofType(await eventsOf(scripted(["Ok."]).session.run("1")), "warning")).toEqual([]);
});

it("drops refused reasoning, with the ids tied to it, and tries once more", async () => {
  const refused = new WindlassError("reasoning_refused", "Bad ciphertext");
  const first: ModelEvent[] = [
    { type: "item", item: { type: "reasoning", id: "rs_1", summary: [], raw: [], encrypted: "abc" } },
    { type: "item", item: { type: "assistant_message", id: "msg_1", content: [{ type: "text", text: "One." }] } },
    { type: "completed" },
  ];
  const { session, client } = scripted([first, refused, "Two.", refused]);
  await session.run("1");
  expect((await session.run("2")).text).toBe("Two.");
  expect(JSON.stringify(client.requests[2]?.input)).not.toMatch(/rs_1|msg_1/);
  await expect(session.run("3")).rejects.toBe(refused);
});

it("takes a toolkit through its life, and reports its diff even when the turn fails", async () => {
  const log: unknown[] = [];
  const toolkit: Toolkit = {
    startTurn: ({ approvalPolicy }) => {
      log.push(approvalPolicy);
      return { tools: [tool("work", () => "")] };
    },
    endTurn: async (outcome) => {
      log.push(outcome);
      return { diff: "--- a" };
    },
    close: async () => void log.push("close"),
  };
  const { session } = scripted([call("work"), new Error("boom")], { toolkits: [toolkit] });
  const events = await eventsOf(session.run("Go"));
  await Promise.all([session.close(), session[Symbol.asyncDispose]()]);
  expect(events.slice(-2)).toMatchObject([
    { type: "turn.diff", diff: "--- a" },
    { error: { code: "internal", message: "boom" } },
  ]);
  expect(log).toEqual(["never", { cancelled: false }, "close"]);
});

it("loads code mode only for a model that uses it", async () => {
  let loads = 0;
  const { session, client } = scripted(() => "Ok.", {
    tools: [tool("work", () => "")],
    capabilities: { ...PORTABLE_CAPABILITIES, freeform_tools: true },
    codeMode: async () => {
      loads++;
      return { tools: () => [tool("exec", () => "")] };
    },
  });
  await session.run("1");
  expect(loads).toBe(0);
  session.update({ model: testModel({ tool_mode: "code_mode_only" }) });
  await session.run("2");
  await session.run("3");
  expect([loads, client.requests[2]?.tools]).toMatchObject([1, [{ name: "exec" }]]);
});

it("previews the very request that the next turn starts from", async () => {
  const { session, client } = scripted(["Ok."], {
    tools: [tool("work", () => "")],
    developerInstructions: "Hi",
    verbosity: "low",
  });
  const { request } = await session.preview();
  await session.run("Go");
  expect(client.requests[0]).toEqual({ ...request, input: [...request.input, session.history[1]] });
});

it("refuses an update that leaves it without a model or a client, and stays as it was", async () => {
  const { session } = scripted(["Ok."]);
  expect(() => session.update({ model: undefined })).toThrow("ModelInfo");
  expect(() => session.update({ client: undefined })).toThrow("ModelClient");
  expect((await session.run("Go")).text).toBe("Ok.");
});

it.each([{ work: tool("work", () => "") }, [{ name: "work", execute: () => "" }]].map((tools) => [tools]))(
  "refuses tools in another library's form (%#)",
  (tools) => expect(() => scripted([], { tools })).toThrow("defineTool"),
);
