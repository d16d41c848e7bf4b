// Bundles the CLI into a flat, self-contained `dist`.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { plainBuiltins } from "../../scripts/bundle/builtins.mjs";
import { licenceNotices } from "../../scripts/bundle/notices.mjs";
import { fewChunks } from "./bundle/few-chunks.mjs";
import { leanUndici } from "./bundle/undici.mjs";

const root = fileURLToPath(new URL(".", import.meta.url));
const dist = join(root, "dist");

const common = {
  absWorkingDir: root,
  outdir: dist,
  bundle: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  conditions: ["@windlass/source"],
  external: ["@lydell/node-pty"],
  legalComments: "none",
  metafile: true,
  write: false,
  logLevel: "warning",
};
const split = {
  ...common,
  entryPoints: ["src/run.ts"],
  splitting: true,
  entryNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
};

const survey = await build(split);
const cli = await build({
  ...split,
  plugins: [plainBuiltins, leanUndici, fewChunks(root, survey.metafile, ["src/run.ts", "src/exec/exec.ts"])],
});

const [runChunk] = Object.entries(cli.metafile.outputs).find(([, { entryPoint }]) => entryPoint === "src/run.ts");
const main = await build({
  ...common,
  entryPoints: ["src/main.ts"],
  format: "cjs",
  define: { RUN_CHUNK: JSON.stringify(`./${basename(runChunk)}`) },
});

/** esbuild splits only ES modules, and V8 gives out the compiled code only of scripts. See `src/chunk-loader.ts`. */
async function toCommonJs(source) {
  const { code } = await transform(source, {
    format: "cjs",
    target: common.target,
    minify: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "importMetaUrl" },
    banner: '"use strict";',
  });
  return code;
}

/** Writes by renaming, so that a CLI that is starting never reads half a file. */
function publish(name, contents) {
  const draft = join(dist, `.${name}.${process.pid}`);
  writeFileSync(draft, contents, { mode: name === "main.js" ? 0o755 : 0o644 });
  renameSync(draft, join(dist, name));
}

mkdirSync(dist, { recursive: true });
publish("THIRD-PARTY-NOTICES.txt", licenceNotices(root, [cli.metafile]));
publish("package.json", '{ "type": "commonjs" }\n');
for (const { path, text } of cli.outputFiles) publish(basename(path), await toCommonJs(text));
// The entry goes last, once the chunks that it names exist.
publish("main.js", main.outputFiles[0].text);
