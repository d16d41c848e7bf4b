#!/usr/bin/env node
// This file runs before the compile cache is on, so it imports nothing.
const args = process.argv.slice(2);
const { enableCompileCache } = process.getBuiltinModule("node:module") as { enableCompileCache?(dir: string): unknown };

if (enableCompileCache) {
  // The cache holds code, so it lives in the Windlass home, where no sandboxed command can write.
  const home = process.env.WINDLASS_HOME || (process.env.HOME ? `${process.env.HOME}/.windlass` : "");
  const cache = `${home}/cache/compiled`;
  const mayCreate = args[0] === "exec" && !args.includes("--ephemeral");
  if (home.startsWith("/") && (mayCreate || process.getBuiltinModule("node:fs").existsSync(cache))) {
    const umask = process.umask(0o077);
    enableCompileCache(cache);
    process.umask(umask);
  }
}

const { run } = await import("./run.ts");
process.exit(await run(args));
