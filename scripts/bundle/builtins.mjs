import { isBuiltin } from "node:module";

/**
 * Gets Node's own modules from `process.getBuiltinModule`, for two reasons. A CommonJS dependency such as undici calls
 * `require`, which an ES module lacks and esbuild does not supply. And importing a module of Node's reads all of its
 * lazy properties, and so loads much that is never used: `node:http` brings in a second copy of undici.
 */
export const plainBuiltins = {
  name: "plain-builtins",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(node:)?[\w/]+$/ }, ({ path, kind }) => {
      // A dynamic import stays as it is, because a CommonJS chunk would have only a default export.
      if (kind === "dynamic-import" || !(path.startsWith("node:") || isBuiltin(path))) return null;
      return { path: path.replace(/^(node:)?/, "node:"), namespace: "builtin", sideEffects: false };
    });
    onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));
  },
};
