import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { defineTool, type JsonSchema, type SchemaOutput, type WindlassSession } from "@windlass/sdk";
import { type } from "arktype";
import * as v from "valibot";
import { expectTypeOf } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import * as oldest from "zod-4.0";

declare const session: WindlassSession;
declare const loaded: JsonSchema;
const tool = { name: "t", description: "" };
type Id = { id: number };

defineTool({
  ...tool,
  parameters: z.object({ id: z.number().default(1) }),
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Id>(),
});
defineTool({
  ...tool,
  parameters: oldest.object({ id: oldest.number() }),
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Id>(),
});
defineTool({
  ...tool,
  parameters: mini.object({ id: mini.number() }),
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Id>(),
});
defineTool({
  ...tool,
  parameters: type({ id: "number" }),
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Id>(),
});
defineTool({
  ...tool,
  parameters: toStandardJsonSchema(v.object({ id: v.number() })),
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Id>(),
});
defineTool({
  ...tool,
  parameters: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Id>(),
});
defineTool({ ...tool, parameters: loaded, execute: (input) => expectTypeOf(input).toBeUnknown() });

// @ts-expect-error The schema has no such key.
defineTool({ ...tool, parameters: z.object({ id: z.number() }), execute: ({ name }) => name });
// @ts-expect-error A name is no schema.
defineTool({ ...tool, parameters: "object", execute: () => "" });

const report = {
  type: "object",
  properties: {
    level: { enum: ["low", "high"] },
    tags: { type: "array", items: { type: "string" } },
    owner: { type: ["string", "null"] },
    either: { anyOf: [{ const: 1 }, { type: "boolean" }] },
    elsewhere: { $ref: "#" },
  },
  required: ["level", "tags"],
} as const;
expectTypeOf<SchemaOutput<typeof report>>().toEqualTypeOf<{
  level: "low" | "high";
  tags: string[];
  owner?: string | null;
  either?: 1 | boolean;
  elsewhere?: unknown;
}>();

expectTypeOf((await session.run("")).output).toBeUndefined();
expectTypeOf((await session.run("", { output: z.string().transform(Number) })).output).toBeNumber();
expectTypeOf((await session.run("", { output: oldest.boolean() })).output).toBeBoolean();
expectTypeOf((await session.run("", { output: type({ id: "number" }) })).output).toEqualTypeOf<Id>();
expectTypeOf((await session.run("", { output: { type: "array", items: { type: "number" } } })).output).toEqualTypeOf<
  number[]
>();
expectTypeOf((await session.run("", { output: loaded })).output).toBeUnknown();
