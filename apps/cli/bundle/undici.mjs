import { readFileSync } from "node:fs";

const PASSAGE = /\blazyllhttp\(\)/;

// A large budget leaves the optimising to long runs. V8's default goes back at once, because a changed flag makes V8
// ignore its code caches.
const REPLACEMENT = `(() => {
  const { setFlagsFromString } = require("node:v8");
  const usual = process.version < "v22" ? 1800000 : 13000000;
  setFlagsFromString("--wasm-tiering-budget=2000000000");
  try { return $& } finally { setFlagsFromString("--wasm-tiering-budget=" + usual) }
})()`;

/**
 * Keeps V8 from optimising undici's WebAssembly HTTP parser after the first reply, which a short run never gains from.
 * docs/performance.md has the measurement. The build fails if undici no longer matches.
 */
export const leanUndici = {
  name: "lean-undici",
  setup({ onLoad }) {
    onLoad({ filter: /\/undici\/lib\/dispatcher\/client-h1\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (!PASSAGE.test(source)) throw new Error(`${path} no longer holds ${PASSAGE}.`);
      return { contents: source.replace(PASSAGE, REPLACEMENT) };
    });
  },
};
