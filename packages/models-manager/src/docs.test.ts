import { readFileSync } from "node:fs";
import { modelInfoSchema } from "@windlass/protocol";
import { expect, it } from "vitest";
import { modelInfoFromSlug } from "./index.ts";

it("documents each ModelInfo field once, and marks the required ones", () => {
  const page = readFileSync(new URL("../../../docs/models.md", import.meta.url), "utf8");
  // A field starts a row of the table, or stands in one of the lists below it.
  const rows = [...page.slice(page.indexOf("\n## Fields")).matchAll(/(?<=^\| |^- .*[:,] )`(\w+)`( †)?/gm)];
  const fields = Object.keys(modelInfoSchema.parse(modelInfoFromSlug("any")));
  expect(rows.map(([, field]) => field).sort()).toEqual([...fields, "base_instructions"].sort());

  const required = modelInfoSchema.safeParse({}).error?.issues.map(({ path }) => path[0]);
  expect(rows.flatMap(([, field, mark]) => (mark ? [field] : [])).sort()).toEqual(required?.sort());
});
