import { isBuiltin } from "node:module";

/**
 * A CommonJS dependency such as undici calls `require` for Node's own modules. An ES module has no `require`, and
 * esbuild does not supply one, so those calls are answered by `process.getBuiltinModule`.
 */
export const requiredBuiltins = {
  name: "required-builtins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(node:)?[\w/]+$/ }, ({ path, kind }) =>
      kind === "require-call" && (path.startsWith("node:") || isBuiltin(path)) ? { path, namespace: "builtin" } : null,
    );
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));
  },
};
