import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { defineTool, openSession, textOf } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";
import { type } from "arktype";
import fc from "fast-check";
import * as v from "valibot";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import * as oldest from "zod-4.0";

const json = { type: "object", properties: { id: { type: "number" } }, required: ["id"], additionalProperties: false };
const tool = (parameters, execute = (input) => input) =>
  defineTool({ name: "t", description: "", parameters, execute });
const run = async (parameters, input) => {
  const { content, isError } = await tool(parameters).run(input, {});
  return isError ? textOf(content) : true;
};
const withField = (field, more) => ({ type: "object", properties: { field }, ...more });

describe.each([
  ["zod", z.object({ id: z.number() })],
  ["zod 4.0", oldest.object({ id: oldest.number() })],
  ["zod/mini", mini.object({ id: mini.number() })],
  ["ArkType", type({ id: "number" })],
  ["Valibot", toStandardJsonSchema(v.object({ id: v.number() }))],
  ["JSON Schema", json],
])("a schema of %s", (_, schema) => {
  it("describes and checks a tool's arguments, and the answer", async () => {
    const calls = [{ id: [] }, { id: 7 }].map((input) => ({ name: "t", input }));
    const client = createScriptedClient([{ calls }, '{"id":null}', '{"id":8}']);
    const seen = [];
    const tools = [tool(schema, (input) => seen.push(input))];
    await using session = await openSession({ client, tools, workspace: false });
    expect((await session.run("Go", { output: schema })).output).toEqual({ id: 8 });
    expect(seen).toEqual([{ id: 7 }]);
    expect(client.requests[0].tools[0].parameters).toEqual(json);
    expect(textOf(session.history.find((item) => item.type === "tool_result").content)).toMatch(/number.*\bid\b/s);
  });
});

it.each([
  ["zod", z.object({ id: z.number().describe("Its number") })],
  ["zod 4.0", oldest.object({ id: oldest.number().describe("Its number") })],
  ["zod/mini", mini.object({ id: mini.number().register(mini.globalRegistry, { description: "Its number" }) })],
])("keeps the descriptions of %s", (_, schema) => {
  expect(tool(schema).spec.parameters.properties.id).toEqual({ type: "number", description: "Its number" });
});

it("describes a schema of zod 4.0 as it does one of the newest zod", () => {
  const [old, current] = [oldest, z].map((zod) =>
    zod.object({
      count: zod.number().int().min(1).max(9).default(2),
      tags: zod
        .array(zod.enum(["a", "b"]))
        .min(1)
        .optional()
        .describe("Tags"),
      either: zod.union([zod.string().regex(/^a/).max(5), zod.literal(1)]).nullable(),
    }),
  );
  expect(tool(old).spec.parameters).toEqual(tool(current).spec.parameters);
});

it("says what to do about a schema that cannot give JSON Schema", () => {
  expect(() => tool(v.object({}))).toThrow("toStandardJsonSchema()");
  for (const wrong of [undefined, "object", z.string(), { id: z.number() }]) {
    expect(() => tool(wrong)).toThrow("the schema of an object");
  }
});

it("closes nested objects, but not records or the parts of an intersection", async () => {
  const both = z.intersection(z.object({ a: z.number() }), z.object({ b: z.number() }));
  const schema = z.object({ both, list: z.array(z.object({})), map: z.record(z.string(), z.number()) });
  const { parameters } = tool(schema).spec;
  expect(await run(parameters, { both: { a: 1, b: 2 }, list: [{}], map: { any: 1 } })).toBe(true);
  expect(await run(parameters, { both: { a: 1, b: 2 }, list: [{ more: 1 }], map: {} })).toContain('"more"');
});

describe("a JSON Schema", () => {
  it.each([
    [withField({ items: [{ type: "string" }] }), ["a"], [1]],
    [withField({ prefixItems: [{ type: "string" }] }), ["a"], [1]],
    [withField({ $ref: "#/definitions/n" }, { definitions: { n: { enum: [1] } } }), 1, 2],
    [withField({ minimum: 1, exclusiveMinimum: true }, { $schema: "http://json-schema.org/draft-04/schema#" }), 2, 1],
    [withField({ exclusiveMinimum: 1 }, { $schema: "http://json-schema.org/draft-07/schema#" }), 2, 1],
    [withField({ format: "date" }), "2027-01-02", "tomorrow"],
    [withField({ multipleOf: 0.01 }), 0.07, 0.075],
    [withField({ type: "string" }, { $async: true }), "a", 1],
    [withField({ required: ["constructor"] }), { constructor: 1 }, {}],
  ])("%j takes %j and refuses %j", async (schema, good, bad) => {
    expect(await run(schema, { field: good })).toBe(true);
    expect(await run(schema, { field: bad })).toContain("field");
  });

  it.each([
    [withField({ type: "int" }), "#/properties/field/type must be"],
    [withField({ enum: "a" }), "#/properties/field/enum must be array"],
    [withField({ pattern: "(" }), "regular expression"],
    [withField({ $ref: "#/$defs/gone" }), "#/$defs/gone"],
  ])("%j is refused, and its tool does not run", async (schema, words) => {
    await expect(run(schema, {})).rejects.toThrow(words);
  });

  it("finds duplicate items whatever the order of their keys", async () => {
    const unique = tool(withField({ uniqueItems: true }));
    const leaf = fc.constantFrom(1, "1", null, [], {});
    const item = fc.oneof(leaf, fc.dictionary(fc.constantFrom("a", "b"), leaf));
    const { isDeepStrictEqual } = await import("node:util");
    await fc.assert(
      fc.asyncProperty(fc.array(item), async (items) => {
        const field = JSON.parse(JSON.stringify(items));
        const repeats = field.some((one, index) =>
          field.slice(0, index).some((other) => isDeepStrictEqual(one, other)),
        );
        expect(Boolean((await unique.run({ field }, {})).isError)).toBe(repeats);
      }),
    );
  });

  it("reads each item only a few times to check uniqueItems", async () => {
    let reads = 0;
    const counted = (id) => Object.defineProperty({}, "id", { enumerable: true, get: () => ++reads && id });
    const field = Array.from({ length: 1000 }, (_, id) => counted(id));
    expect(await run(withField({ uniqueItems: true }), { field })).toBe(true);
    expect(reads).toBeLessThan(5000);
  });
});
