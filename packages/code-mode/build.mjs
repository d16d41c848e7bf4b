// Turns the worker and its engine into one string, so that a program works in a bundle with no files beside it.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const licence = readFileSync(new URL("LICENSE", import.meta.resolve("quickjs-wasi/package.json")), "utf8");
const { outputFiles } = await build({
  entryPoints: ["src/worker.ts"],
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20.19",
  loader: { ".wasm": "binary" },
  banner: { js: `/* Includes quickjs-wasi.\n${licence}*/` },
  write: false,
});
writeFileSync("dist/worker-source.js", `export const source = ${JSON.stringify(outputFiles[0].text)};\n`);
