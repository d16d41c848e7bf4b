/** Gives bundled CommonJS modules a `require` for Node's own modules, the only ones that are left outside. */
export const REQUIRE_BANNER = "const require=process.getBuiltinModule;";

/**
 * Rewrites minified imports of Node's modules. Importing one reads all of its lazy properties, and so loads much that
 * is never used: `node:http` brings in a whole second undici. Asking for the module itself does not.
 */
export function withPlainBuiltins(code) {
  return code
    .replace(/\bimport\{([\w$, ]+)\}from("node:[\w/]+");/g, (_, names, id) => {
      return `var{${names.replaceAll(" as ", ":")}}=process.getBuiltinModule(${id});`;
    })
    .replace(/\bimport(?:\*as)? ([\w$]+) from("node:[\w/]+");/g, "var $1=process.getBuiltinModule($2);")
    .replace(/\bimport\(("node:[\w/]+")\)/g, "Promise.resolve(process.getBuiltinModule($1))")
    .replace(/\bimport"node:[\w/]+";/g, "");
}
