import { isBuiltin } from "node:module";
import { relative } from "node:path";

/** An ES module with a builtin's exports. The bundler drops those that nothing uses, so they are never read. */
function exportsOf(id) {
  const names = Object.keys(process.getBuiltinModule(id)).filter((name) => name !== "default");
  return [
    `const read = (name) => process.getBuiltinModule("${id}")[name];`,
    `export default /* @__PURE__ */ process.getBuiltinModule("${id}");`,
    ...names.map((name) => `const $${name} = /* @__PURE__ */ read("${name}"); export { $${name} as ${name} };`),
  ].join("\n");
}

/**
 * Answers each use of Node's own modules with `process.getBuiltinModule`. A CommonJS dependency such as undici needs
 * that because an ES module has no `require`. An `import` gains from it because Node would otherwise read every lazy
 * property of the module, and so load much that is never used.
 */
export const plainBuiltins = {
  name: "plain-builtins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(node:)?[\w/]+$/ }, ({ path, kind, importer }) => {
      if (kind === "require-call" && (path.startsWith("node:") || isBuiltin(path)))
        return { path, namespace: "required" };
      // Each importer gets a copy, or the first chunk would read the exports that any later chunk uses.
      return kind === "import-statement" && isBuiltin(path)
        ? { path, namespace: "imported", suffix: `?${encodeURIComponent(relative(".", importer))}` }
        : null;
    });
    onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));
    onLoad({ filter: /./, namespace: "imported" }, ({ path }) => ({ contents: exportsOf(path) }));
  },
};
