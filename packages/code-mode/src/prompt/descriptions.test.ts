import { defineFreeformTool } from "@windlass/protocol";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openCodeMode, testTool } from "../code-mode.fixture.ts";
import { schemaType } from "./schema-type.ts";

const text = { type: "string" };

it("declares listed tools, and leaves deferred ones to ALL_TOOLS", async () => {
  const patch = defineFreeformTool({ name: "a-patch", description: "Edits */ files.", output: text, execute: String });
  const found = testTool("find", async () => ({ content: [], value: 7 }), { deferred: true });
  const namespace = { name: "mcp__db", description: "The database." };
  const { description, exec } = openCodeMode([patch, { ...found, spec: { ...found.spec, namespace } }]);
  expect(description).toContain('/** Edits *\\/ files. */\n"a-patch"(input: string): Promise<string>;');
  expect(description).toMatch(/More tools exist.*- mcp__db__\*: The database\./s);
  expect(description).not.toContain("mcp__db__find");
  expect(openCodeMode([patch]).description).not.toContain("More tools exist");
  const { parts } = await exec("text(ALL_TOOLS[1].description); text(await tools[ALL_TOOLS[1].name]())");
  expect(parts.map((part) => part.text)).toEqual([
    "Does find.\nmcp__db__find(input: { [key: string]: unknown }): Promise<unknown>;",
    "7",
  ]);
});

it.each([
  [
    { properties: { a: { type: "integer", description: "How\nmany.", default: 1 }, "b-c": text }, required: ["a"] },
    '{ /** How many. Default: 1 */ a: number; "b-c"?: string }',
  ],
  [{ type: "array", items: { enum: ["a", 1] } }, 'Array<"a" | 1>'],
  [{ type: ["array", "null"], items: text }, "string[] | null"],
  [{ type: "array", prefixItems: [text, { const: true }] }, "[string, true]"],
  [{ type: "object", additionalProperties: text }, "{ [key: string]: string }"],
  [{ type: "object", properties: {} }, "{}"],
  [{ allOf: [{ anyOf: [text, { type: "null" }] }, { const: "a" }] }, '(string | null) & ("a")'],
  [{ $ref: "#/$defs/a~1b", $defs: { "a/b": text } }, "string"],
  [{ properties: { next: { $ref: "#" }, lost: { $ref: "#/x/y" } } }, "{ next?: unknown; lost?: unknown }"],
])("writes %j as %s", (schema, type) => {
  expect(schemaType(schema)).toBe(type);
});

it("stays small when references multiply", () => {
  const level = (next) => ({ properties: Object.fromEntries([..."abcdefghij"].map((key) => [key, { $ref: next }])) });
  const $defs = Array.from({ length: 30 }, (_, at) => level(`#/$defs/${at + 1}`));
  expect(schemaType({ $ref: "#/$defs/0", $defs }).length).toBeLessThan(50_000);
});

it("writes one line for any schema", () => {
  const keyword = fc.constantFrom("type", "properties", "required", "anyOf", "enum", "$ref", "items", "nullable");
  fc.assert(
    fc.property(fc.dictionary(keyword, fc.jsonValue()), (schema) => {
      expect(schemaType(schema)).toMatch(/^[^\n]+$/);
    }),
  );
});
