// Writes the scripted model for a server that you start yourself:
//
//   node test-support/src/tiny-gguf-write.mjs FOLDER [SCENES.json]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createViteServer } from "vitest/node";

const [folder, scenesFile] = process.argv.slice(2);
if (!folder) {
  console.error("Usage: node test-support/src/tiny-gguf-write.mjs FOLDER [SCENES.json]");
  process.exit(2);
}
const scenes = scenesFile && JSON.parse(new TextDecoder().decode(readFileSync(scenesFile)));

// Node 20 cannot run TypeScript, so the test runner's compiler loads it.
const vite = await createViteServer({
  configFile: false,
  logLevel: "error",
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
const { writeTinyModel } = await vite.ssrLoadModule(join(import.meta.dirname, "tiny-gguf.ts"));
await vite.close();
console.log(Object.values(writeTinyModel(folder, scenes)).join("\n"));
