// Bundles the CLI into a flat, self-contained `dist`.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL(".", import.meta.url));
const dist = join(root, "dist");
const worker = resolve(root, "../../packages/code-mode/src/worker.ts");

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: { main: "src/main.ts", worker },
  outdir: dist,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  conditions: ["@windlass/source"],
  external: ["@lydell/node-pty"],
  chunkNames: "[name]-[hash]",
  // Bundled CommonJS modules load Node's built-in modules through `require`.
  banner: { js: 'const require=process.getBuiltinModule("module").createRequire(import.meta.url);' },
  legalComments: "none",
  metafile: true,
  write: false,
  logLevel: "warning",
});

/** The licence of each package that has code in the bundle. */
function licenceNotices() {
  const bundled = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  const folders = new Set(bundled.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const read = (file) => readFileSync(join(root, folder, file), "utf8").trim();
    const { name, version, license } = JSON.parse(read("package.json"));
    const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    return [`${name} ${version} (${license})`, ...files.map(read)].join("\n\n");
  });
  return `${["Windlass bundles the following packages.", ...notices.sort()].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}

/**
 * Importing one of Node's modules reads all of its lazy properties, and so loads much that is never used: `node:http`
 * brings in a whole second undici. Asking for the module itself does not.
 */
function withPlainBuiltins(code) {
  return code
    .replace(/\bimport\{([\w$, ]+)\}from("node:[\w/]+");/g, (_, names, id) => {
      return `var{${names.replaceAll(" as ", ":")}}=process.getBuiltinModule(${id});`;
    })
    .replace(/\bimport\(("node:[\w/]+")\)/g, "Promise.resolve(process.getBuiltinModule($1))")
    .replace(/\bimport"node:[\w/]+";/g, "");
}

/** Writes by renaming, so that a CLI that is starting never reads half a file. */
function publish(name, contents) {
  const draft = join(dist, `.${name}.${process.pid}`);
  writeFileSync(draft, contents, { mode: name === "main.js" ? 0o755 : 0o644 });
  renameSync(draft, join(dist, name));
}

const wasm = createRequire(worker).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
mkdirSync(dist, { recursive: true });
publish(basename(wasm), readFileSync(wasm));
publish("THIRD-PARTY-NOTICES.txt", licenceNotices());
// The entries go last, once the chunks that they name exist.
const isEntry = ({ path }) => ["main.js", "worker.js"].includes(basename(path));
for (const { path, text } of outputFiles.toSorted((a, b) => isEntry(a) - isEntry(b))) {
  publish(basename(path), withPlainBuiltins(text));
}
