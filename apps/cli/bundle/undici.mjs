import { readFileSync } from "node:fs";

/** For some of undici's files, a passage and what replaces it. */
const EDITS = {
  // The HTTP/2 client loads Node's http2, tls and crypto modules, so it waits for a connection that needs it.
  "client.js": [/require\('\.\/client-h2\.js'\)/, "(...args) => $&(...args)"],
  // After the first reply V8 would optimise the HTTP parser, which takes some 80 ms and 30 MB, and holds up the exit.
  // A large budget leaves that to long runs. V8's default goes back at once, since a changed flag voids code caches.
  "client-h1.js": [
    /\blazyllhttp\(\)/,
    `(() => {
      const { setFlagsFromString } = require("node:v8");
      const usual = process.version < "v22" ? 1800000 : 13000000;
      setFlagsFromString("--wasm-tiering-budget=2000000000");
      try { return $& } finally { setFlagsFromString("--wasm-tiering-budget=" + usual) }
    })()`,
  ],
};

/** Takes work that a short run never needs out of undici's start-up. The build fails if undici no longer matches. */
export const leanUndici = {
  name: "lean-undici",
  setup({ onLoad }) {
    for (const [file, [passage, replacement]] of Object.entries(EDITS)) {
      onLoad({ filter: new RegExp(`/undici/lib/dispatcher/${file}$`) }, ({ path }) => {
        const source = readFileSync(path, "utf8");
        if (!passage.test(source)) throw new Error(`${path} no longer holds ${passage}.`);
        return { contents: source.replace(passage, replacement) };
      });
    }
  },
};
