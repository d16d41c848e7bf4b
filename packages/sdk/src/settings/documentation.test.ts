import { readFileSync } from "node:fs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { loadSettings } from "../index.ts";
import { CONFIG } from "./keys.ts";
import type { Shape } from "./shapes.ts";

const page = readFileSync(new URL("../../../../docs/configuration.md", import.meta.url), "utf8");

/** Every key, with `*` for a name of the user's. The fields of a model have a page of their own. */
function keysOf(shape: Shape, path: string[] = []): string[] {
  if (path[0] === "models") return ["models.*"];
  if (shape.kind === "named" && shape.entry.kind === "table") return keysOf(shape.entry, [...path, "*"]);
  if (shape.kind !== "table") return [path.join(".")];
  return Object.entries(shape.keys).flatMap(([key, child]) => keysOf(child, [...path, key]));
}

/** The keys in the first column of each table, after the table's name if its heading is one. */
function documentedKeys(): string[] {
  return (page.match(/^\| (Key|`\[).*\n(\|.*\n)+/gm) ?? []).flatMap((table) => {
    const [heading, ...rows] = table
      .split("\n")
      .map((row) =>
        [...(row.split("|")[1] ?? "").matchAll(/`\[?([\w."]+)\]?`/g)].map(([, key]) => key.replace(/"?[A-Z]+"?/, "*")),
      );
    return rows.flat().map((key) => [...heading, key].join("."));
  });
}

it("documents every key, and no other", () => {
  const all = keysOf(CONFIG);
  // A key that may stand both at the top and in a provider's table is listed once.
  const keys = all.filter((key) => !all.includes(/^model_providers\.\*\.(.*)/.exec(key)?.[1]));
  expect([...new Set(documentedKeys())].sort()).toEqual(keys.sort());
});

it("has examples that load under strict checking", async () => {
  const examples = [...page.matchAll(/```toml\n([^`]*)```/g)].map(([, toml]) => toml);
  const { config } = await loadSettings({ home: tempDir({ "config.toml": examples.join("\n") }), strict: true });
  expect(config.model_provider).toBe("gateway");
});
