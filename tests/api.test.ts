import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";

const root = join(import.meta.dirname, "..");
const manifests = ["packages", "apps"]
  .flatMap((top) => readdirSync(join(root, top)).map((name) => join(root, top, name)))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }));

/** The names that an entry file exports. It may pass on all of another package's, which has a list of its own. */
function namesIn(source: string) {
  const statements = source.match(/^export\b[^;]*;/gm) ?? [];
  return statements.flatMap((statement) => {
    const [, type = "", list, from] = /^export (type )?(?:\*|\{([^}]*)\}) from "(.+)";$/.exec(statement) ?? [];
    if (list === undefined && from?.startsWith("@windlass/")) return [`${type}* from ${from}`];
    if (list === undefined) throw new Error(`An entry file must name what it exports: ${statement}`);
    const names = list.split(",").map((name) => name.trim().replace(/\w+ as /, ""));
    return names.filter(Boolean).map((name) => type + name);
  });
}

it("the public names are those in api.txt (npm run update:snapshots writes it)", async () => {
  const sections = manifests.flatMap(({ folder, name, exports = {} }) =>
    Object.entries(exports)
      .filter(([path]) => !/^\.\/(internal|package\.json)/.test(path))
      .map(([path, entry]) => {
        const names = namesIn(readFileSync(join(folder, entry["@windlass/source"]), "utf8"));
        return [name + path.slice(1), ...names.sort().map((each) => `  ${each}`)].join("\n");
      }),
  );
  await expect(`${sections.join("\n\n")}\n`).toMatchFileSnapshot("api.txt");
});

it("an entry that exports a whole file is refused", () => {
  expect(namesIn('export { a as b, type C } from "./a.ts";')).toEqual(["b", "type C"]);
  expect(() => namesIn('export type * from "./a.ts";')).toThrow("must name");
});

it.each(manifests)("$name has its metadata, and zod only as a peer", (manifest) => {
  expect(manifest).toMatchObject({
    description: expect.any(String),
    keywords: expect.arrayContaining(["windlass"]),
    license: "MIT",
    engines: { node: ">=20.19" },
    publishConfig: { access: "public" },
  });
  expect(manifest.dependencies?.zod).toBeUndefined();
  expect(existsSync(join(manifest.folder, "README.md"))).toBe(true);
});
