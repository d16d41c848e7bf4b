import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempDir } from "@windlass/test-support/temp";
import { build } from "esbuild";

/** Runs a scenario of `program.fixture.ts` in a process of its own. `start` is the command line up to the script. */
export async function runScenario(start: string[], name: string, input: object) {
  const folder = tempDir();
  const outfile = join(folder, "program.mjs");
  const entryPoints = [join(import.meta.dirname, "program.fixture.ts")];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    conditions: ["@windlass/source"],
  });
  const [program = "", ...args] = [...start, outfile, name, JSON.stringify(input)];
  const options = { cwd: "/", env: { PATH: process.env.PATH }, maxBuffer: 2 ** 26 };
  return JSON.parse((await promisify(execFile)(program, args, options)).stdout);
}
