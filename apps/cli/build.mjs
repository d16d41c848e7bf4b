// Bundles the CLI into a flat, self-contained `dist`.
import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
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
const split = { ...common, entryPoints: ["src/main.ts"], splitting: true, chunkNames: "[name]-[hash]" };

const survey = await build(split);
const cli = await build({
  ...split,
  plugins: [plainBuiltins, leanUndici, fewChunks(root, survey.metafile, ["src/run.ts", "src/exec/exec.ts"])],
});

/** Writes by renaming, so that a CLI that is starting never reads half a file. */
function publish(name, contents) {
  const draft = join(dist, `.${name}.${process.pid}`);
  writeFileSync(draft, contents, { mode: name === "main.js" ? 0o755 : 0o644 });
  renameSync(draft, join(dist, name));
}

mkdirSync(dist, { recursive: true });
publish("THIRD-PARTY-NOTICES.txt", licenceNotices(root, [cli.metafile]));
// The entry goes last, once the chunks that it names exist.
const isEntry = ({ path }) => basename(path) === "main.js";
for (const { path, text } of cli.outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
  publish(basename(path), text);
}
