import { testModel } from "@windlass/test-support/model";
import { toolContext } from "@windlass/test-support/tool-context";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import {
  autoCompactTokenLimit,
  defineTool,
  isWindlassError,
  modelInfoSchema,
  modelInstructions,
  resolvedContextWindow,
  toolOutput,
  usableContextWindow,
  WindlassError,
} from "./index.ts";

describe("a catalog entry", () => {
  it("gets its defaults, and loses what a catalog may not say", () => {
    const { model_messages: _, ...entry } = testModel();
    const model = modelInfoSchema.parse({
      ...entry,
      base_instructions: "Legacy.",
      shell_type: "shell_command",
      tool_mode: "from_the_future",
      used_fallback_model_metadata: true,
      prefer_websockets: true,
    });
    expect(model).toMatchObject({
      shell_type: "unified_exec",
      tool_mode: null,
      used_fallback_model_metadata: false,
      supports_parallel_tool_calls: true,
      effective_context_window_percent: 95,
      model_messages: { instructions_template: "Legacy." },
    });
    expect(model).not.toHaveProperty("prefer_websockets");
  });

  it("derives its windows by integer division", () => {
    const model = testModel({ context_window: null, max_context_window: 1001 });
    expect([resolvedContextWindow(model), usableContextWindow(model), autoCompactTokenLimit(model)]).toEqual([
      1001, 950, 900,
    ]);
    expect(autoCompactTokenLimit({ ...model, auto_compact_token_limit: 990 })).toBe(900);
    expect(autoCompactTokenLimit(testModel({ context_window: null, auto_compact_token_limit: 990 }))).toBe(990);
  });

  it("has one substitution in its template, and only with variables", () => {
    const instructions_template = "{{ personality }} {{ other }}";
    const instructions_variables = { personality_default: "Plain", personality_friendly: "$& Warm" };
    const model = testModel({ model_messages: { instructions_template, instructions_variables } });
    expect(modelInstructions(model)).toBe("Plain {{ other }}");
    expect(modelInstructions(model, "friendly")).toBe("$& Warm {{ other }}");
    expect(modelInstructions(testModel({ model_messages: { instructions_template } }), "friendly")).toBe(
      instructions_template,
    );
  });
});

describe("defineTool", () => {
  const define = (execute: () => unknown, extra = {}) =>
    defineTool({ name: "t", description: "d", parameters: z.object({ id: z.number().default(1) }), execute, ...extra });

  it("describes what its schema accepts", () => {
    expect(define(() => "").spec).toEqual({
      kind: "function",
      name: "t",
      description: "d",
      strict: false,
      parameters: { type: "object", properties: { id: { type: "number", default: 1 } }, additionalProperties: false },
    });
  });

  it.each([
    ["text", { content: [{ type: "text", text: "text" }] }],
    [undefined, { content: [{ type: "text", text: "Done." }] }],
    [
      { content: new Date(0) },
      { content: [{ text: expect.any(String), type: "text" }], value: { content: "1970-01-01T00:00:00.000Z" } },
    ],
    [toolOutput({ content: "no", isError: true }), { content: [{ type: "text", text: "no" }], isError: true }],
  ])("turns the result %j into an output", async (result, output) => {
    expect(await define(() => result).run({}, toolContext())).toEqual(output);
  });

  it.each([{ name: "has space" }, { parameters: z.string() }, { parameters: z.object({ at: z.date() }) }])(
    "refuses a definition that could never be called (%#)",
    (extra) => expect(() => define(() => "", extra)).toThrow(WindlassError),
  );
});

it("recognises an error by its brand, not its class or its shape", () => {
  expect(isWindlassError({ [Symbol.for("windlass.error")]: true })).toBe(true);
  expect(isWindlassError(new WindlassError("auth", "No"))).toBe(true);
  expect(isWindlassError(new WindlassError("auth", "No").toJSON())).toBe(false);
});
