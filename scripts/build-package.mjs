// Bundles the library in the current folder: node build-package.mjs [DEPENDENCY…]
// Node spends most of an import on finding and linking files, so each entry becomes a few files instead of dozens.
// Other packages stay imports, except those that the arguments name, of which the parts in use are copied in.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { plainBuiltins } from "./bundle/builtins.mjs";
import { licenceNotices } from "./bundle/notices.mjs";

const copied = process.argv.slice(2);
const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const dependencies = { ...manifest.dependencies, ...manifest.peerDependencies, ...manifest.optionalDependencies };

const { metafile } = await build({
  entryPoints: Object.values(manifest.exports).flatMap((entry) => entry["@windlass/source"] ?? []),
  outbase: "src",
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  external: [...Object.keys(dependencies), ...Object.keys(manifest.imports ?? {})].filter(
    (name) => !copied.includes(name),
  ),
  plugins: [plainBuiltins],
  // Names stay as they are, so that a stack trace can be read without the source maps.
  minifyWhitespace: true,
  lineLimit: 200,
  sourcemap: true,
  sourcesContent: false,
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
});

if (copied.length > 0) writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices(".", [metafile]));
