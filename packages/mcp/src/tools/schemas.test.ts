import fc from "fast-check";
import { expect, it } from "vitest";
import { inputSchema, resultSchema } from "./schemas.ts";

const text = { type: "string" };

it("keeps a plain schema as it is", () => {
  const url = { type: "string", format: "uri", minLength: 1 };
  const schema = { type: "object", properties: { url, any: { type: "object" } }, required: ["url"] };
  expect(inputSchema({ $schema: "x", ...schema })).toEqual(schema);
});

it("adds what providers insist on, and leaves data alone", () => {
  expect(inputSchema({})).toEqual({ type: "object", properties: {} });
  const items = { type: ["array", "null"], default: { type: "array" } };
  expect(inputSchema({ properties: { items } }).properties).toEqual({ items: { ...items, items: {} } });
});

it("inlines a reference at the root", () => {
  const Args = { type: "object", properties: { a: text }, required: ["a"] };
  expect(inputSchema({ $ref: "#/$defs/Args", $defs: { Args } })).toEqual({ ...Args, $defs: { Args } });
});

it("lifts the properties of combinators, and states their rule", () => {
  const oneOf = [
    { properties: { kind: { const: "id" }, id: text }, required: ["id"] },
    { properties: { kind: { const: "all" } } },
  ];
  const allOf = [{ properties: { team: text }, required: ["team"] }];
  expect(inputSchema({ type: "object", description: "Finds.", allOf, oneOf })).toEqual({
    type: "object",
    properties: { team: text, kind: { anyOf: [{ const: "id" }, { const: "all" }] }, id: text },
    required: ["team"],
    description: `Finds.\nThe arguments must also match this schema: ${JSON.stringify({ allOf, oneOf })}`,
  });
});

it("makes an object schema of anything", () => {
  const keyword = fc.constantFrom("type", "properties", "required", "anyOf", "allOf", "$ref", "items", "description");
  fc.assert(
    fc.property(fc.dictionary(keyword, fc.oneof(fc.jsonValue(), fc.constant({ toString: 1 }))), (schema) => {
      const made = inputSchema(schema);
      expect(made).toMatchObject({ type: "object", properties: expect.any(Object) });
      expect([made.anyOf, made.allOf]).toEqual([undefined, undefined]);
    }),
  );
});

it("keeps the references of an output schema pointing at their targets", () => {
  const { properties } = resultSchema({ properties: { a: { $ref: "#/$defs/A" } }, $defs: { A: text } });
  expect(properties.structuredContent.properties.a).toEqual({ $ref: "#/properties/structuredContent/$defs/A" });
});
