import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Script } from "node:vm";
import type { CodeCache } from "./code-cache.ts";

/**
 * Makes the `require` of the bundle's chunks, which are CommonJS. Node's own compile cache is missing in Node 20, and
 * holds no function that is compiled when it is first called, which is most of them. This one is filled at exit, so it
 * holds all that has run. docs/performance.md has the measurement.
 */
export function createChunkLoader(folder: string, cache: CodeCache | undefined): (name: string) => unknown {
  const chunks = new Map<string, { source: string; script: Script; module: { exports: unknown } }>();
  let isCacheWhole = true;

  function load(name: string): unknown {
    if (!name.startsWith("./")) return createRequire(join(folder, "main.js"))(name);
    const loaded = chunks.get(name);
    if (loaded) return loaded.module.exports;
    const filename = join(folder, name);
    const source = `(function (module, require, importMetaUrl) {${readFileSync(filename, "utf8")}\n})`;
    const cachedData = cache?.read(name, source);
    const script = new Script(source, { filename, cachedData });
    if (!cachedData || script.cachedDataRejected) isCacheWhole = false;
    const module = { exports: {} };
    chunks.set(name, { source, script, module });
    script.runInThisContext()(module, load, pathToFileURL(filename).href);
    return module.exports;
  }

  process.on("exit", () => {
    // A run that needed a new chunk has also used new parts of the others.
    if (isCacheWhole) return;
    for (const [name, { source, script }] of chunks) cache?.write(name, source, script.createCachedData());
  });
  return load;
}
