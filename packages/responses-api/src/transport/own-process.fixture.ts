import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempDir } from "@windlass/test-support/temp";
import { build } from "esbuild";
import { request } from "../requests.fixture.ts";

/** Runs one step in a bundled program that never closes its client, and resolves once that has exited by itself. */
export async function runInOwnProcess(options: object) {
  const outfile = join(tempDir(), "main.mjs");
  const contents = `
    import { createResponsesClient } from "../index.ts";
    const client = createResponsesClient(${JSON.stringify(options)});
    let last;
    for await (const event of client.stream(${JSON.stringify(request())}, new AbortController().signal)) last = event.type;
    console.log(JSON.stringify({ last, globalDispatcher: Symbol.for("undici.globalDispatcher.2") in globalThis }));`;
  await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    banner: { js: 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);' },
    conditions: ["@windlass/source"],
    bundle: true,
    format: "esm",
    platform: "node",
    outfile,
  });
  return JSON.parse((await promisify(execFile)(process.execPath, [outfile], { timeout: 40_000 })).stdout);
}
