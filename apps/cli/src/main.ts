#!/usr/bin/env node
// This file runs before the compile cache is on, so it imports nothing.
const args = process.argv.slice(2);
const { enableCompileCache } = process.getBuiltinModule("node:module") as {
  enableCompileCache?(dir: string): { readonly directory?: string } | undefined;
};
let isCached = false;

if (enableCompileCache) {
  // The cache holds code, so it lives in the Windlass home, where no sandboxed command can write.
  const home = process.env.WINDLASS_HOME || (process.env.HOME ? `${process.env.HOME}/.windlass` : "");
  const cache = `${home}/cache/compiled`;
  const mayCreate = args[0] === "exec" && !args.includes("--ephemeral");
  if (home.startsWith("/") && (mayCreate || process.getBuiltinModule("node:fs").existsSync(cache))) {
    const umask = process.umask(0o077);
    isCached = enableCompileCache(cache)?.directory !== undefined;
    process.umask(umask);
  }
}

/**
 * Node caches a file as it was first compiled, and V8 leaves each function until it is called. So V8 is told to compile
 * whole files here, and later runs need compile nothing in them. docs/performance.md has the measurement.
 */
function loadWhole<T>(load: () => Promise<T>): Promise<T> {
  if (!isCached) return load();
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  try {
    return load();
  } finally {
    setFlagsFromString("--lazy");
  }
}

const { run } = await loadWhole(() => import("./run.ts"));
process.exit(await run(args, loadWhole));
