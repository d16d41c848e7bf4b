import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";

/**
 * esbuild makes a chunk for each set of lazy modules that share some code, which cuts what `exec` loads into dozens
 * of files, and it has no option to merge them. Once every lazy module imports the `stages` before it, each stage is
 * shared by all, and is one chunk. `metafile` is that of a build without this plugin. docs/performance.md has the
 * measurement.
 */
export function fewChunks(root, metafile, stages) {
  const early = new Set(stages);
  for (const file of early) {
    for (const { path, kind, external } of metafile.inputs[file].imports) {
      if (kind === "import-statement" && !external) early.add(path);
    }
  }
  const lazy = new Set(Object.values(metafile.outputs).map((output) => output.entryPoint));

  function stagesBefore(file) {
    if (stages.includes(file)) return stages.slice(0, stages.indexOf(file));
    return lazy.has(file) && !early.has(file) ? stages : [];
  }

  return {
    name: "few-chunks",
    setup({ onLoad }) {
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const imports = stagesBefore(relative(root, path)).map(
          (file) => `import ${JSON.stringify(resolve(root, file))};`,
        );
        return imports.length > 0
          ? { contents: [readFileSync(path, "utf8"), ...imports].join("\n"), loader: "ts" }
          : null;
      });
    },
  };
}
