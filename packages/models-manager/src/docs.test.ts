import { readFileSync } from "node:fs";
import { modelInfoSchema } from "@windlass/protocol";
import { expect, it } from "vitest";
import { modelInfoFromSlug } from "./index.ts";

it("documents each ModelInfo field once, and marks the required ones", () => {
  const page = readFileSync(new URL("../../../docs/models.md", import.meta.url), "utf8");
  const rows = [...page.slice(page.indexOf("\n## Fields")).matchAll(/^\| `(\w+)`( †)? +\| \S/gm)];
  const fields = Object.keys(modelInfoSchema.parse(modelInfoFromSlug("any")));
  expect(rows.map(([, field]) => field).sort()).toEqual([...fields, "base_instructions"].sort());

  const required = modelInfoSchema.safeParse({}).error?.issues.map(({ path }) => path[0]);
  expect(rows.flatMap(([, field, mark]) => (mark ? [field] : [])).sort()).toEqual(required?.sort());
});
