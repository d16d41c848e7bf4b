import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));

/** The cycles among static imports, those of types included. The test of the layers covers cycles of packages. */
function cyclesIn(sources: Record<string, string>) {
  const cycles = [];
  const done = new Set();
  function visit(file, trail) {
    if (trail.includes(file)) return void cycles.push([...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (done.has(file)) return;
    const paths = [...(sources[file] ?? "").matchAll(/(?:\bfrom|^import) "(\.[^"]+)";$/gm)].map(([, path]) => path);
    for (const path of new Set(paths)) visit(join(dirname(file), path), [...trail, file]);
    done.add(file);
  }
  for (const file of Object.keys(sources)) visit(file, []);
  return cycles;
}

it("no source file imports itself through others", () => {
  const files = ["packages", "apps"]
    .flatMap((top) => readdirSync(join(root, top)).map((name) => join(top, name, "src")))
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => file.endsWith(".ts"));
  expect(files.length).toBeGreaterThan(100);
  expect(cyclesIn(Object.fromEntries(files.map((file) => [file, readFileSync(join(root, file), "utf8")])))).toEqual([]);
});

it("a cycle is seen", () => {
  const sources = { "a.ts": 'import type { B } from "./in/b.ts";', "in/b.ts": 'export {\n  a,\n} from "../a.ts";' };
  expect(cyclesIn(sources)).toEqual(["a.ts → in/b.ts → a.ts"]);
});
