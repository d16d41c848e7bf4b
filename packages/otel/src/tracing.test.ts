import { context } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { createSession } from "@windlass/core";
import { createScriptedClient } from "@windlass/core/testing";
import { defineFreeformTool, WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { expect, it, onTestFinished } from "vitest";
import { tracing } from "./index.ts";

const SECRET = "made-up-0123456789";

class Reader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

function setUp(options = {}) {
  const [exporter, reader] = [new InMemorySpanExporter(), new Reader()];
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const middleware = [tracing({ tracerProvider, meterProvider: new MeterProvider({ readers: [reader] }), ...options })];
  const open = (script, tools = [], parent = undefined) =>
    createSession({
      parent,
      client: createScriptedClient(script),
      model: testModel({ slug: "m" }),
      provider: "p",
      tools,
      middleware,
      secrets: [SECRET],
    });
  const spans = () => exporter.getFinishedSpans();
  const pathOf = (span) => {
    const parent = spans().find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
    return parent ? `${pathOf(parent)} > ${span.name}` : span.name;
  };
  return { open, spans, reader, paths: () => spans().map(pathOf).sort() };
}

const tool = (name, execute) => defineFreeformTool({ name, description: name, execute });
const calling = (name) => ({ calls: [{ name, input: "private input" }], usage: { inputTokens: 7, outputTokens: 3 } });

it("nests steps and calls under their turn, with usage and without content", async () => {
  const { open, paths, spans, reader } = setUp({ agentName: "fixer" });
  const tools = [tool("outer", (_, { callTool }) => callTool("inner", "x")), tool("inner", () => "private output")];
  await open([calling("outer"), "private answer"], tools).run("private prompt");
  expect(paths()).toEqual([
    "invoke_agent fixer",
    "invoke_agent fixer > chat m",
    "invoke_agent fixer > chat m",
    "invoke_agent fixer > execute_tool outer",
    "invoke_agent fixer > execute_tool outer > execute_tool inner",
  ]);
  expect(spans()[0].attributes).toMatchObject({
    "gen_ai.provider.name": "p",
    "gen_ai.usage.input_tokens": 7,
    "gen_ai.response.finish_reasons": ["tool_call"],
  });
  expect(spans().filter(({ attributes }) => attributes["error.type"])).toEqual([]);
  expect(JSON.stringify(spans().map(({ attributes }) => attributes))).not.toContain("private");
  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const points = Object.fromEntries(metrics.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints]));
  expect(points["gen_ai.client.token.usage"].map(({ value }) => value.sum)).toEqual([7, 3]);
  expect(points["gen_ai.client.operation.duration"][0].value.count).toBe(2);
});

it("nests a session that a tool opens under that call", async () => {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  onTestFinished(() => context.disable());
  const { open, paths } = setUp();
  await open([calling("ask"), "Done."], [tool("ask", async () => (await open(["Yes."]).run("Well?")).text)]).run("Go");
  expect(paths()).toContain("invoke_agent > execute_tool ask > invoke_agent > chat m");
});

it("records content only when asked, and masks it", async () => {
  const { open, spans } = setUp({ content: true });
  await open([calling("leak"), "The answer."], [tool("leak", () => `key ${SECRET}`)]).run("The prompt.");
  const recorded = JSON.stringify(spans().map(({ attributes }) => attributes));
  for (const text of ["The prompt.", "private input", "key [secret]", "The answer."]) expect(recorded).toContain(text);
  expect(recorded).not.toContain(SECRET);
});

it("marks failures by their code", async () => {
  const { open, spans } = setUp();
  const session = open(
    [calling("bad"), new WindlassError("quota", "No.")],
    [tool("bad", () => Promise.reject(new Error()))],
  );
  await expect(session.run("Go")).rejects.toMatchObject({ code: "quota" });
  expect(spans().map(({ attributes }) => attributes["error.type"])).toEqual([
    undefined,
    expect.any(String),
    "quota",
    "quota",
  ]);
});

it("nests a child's turn under its parent's call, without a context manager", async () => {
  const { open, paths } = setUp();
  const agent = { kind: "tool", name: "helper" };
  const delegate = tool(
    "delegate",
    async (_, { sessionId, turnId, callId }) =>
      (await open(["Hi"], [], { sessionId, turnId, callId, agent }).run("Go")).text,
  );
  await open([calling("delegate"), "Done"], [delegate]).run("Go");
  expect(paths()).toContain("invoke_agent > execute_tool delegate > invoke_agent helper > chat m");
});
