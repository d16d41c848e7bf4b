import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// With this condition, workspace packages resolve to their sources instead of `dist`.
const conditions = ["@windlass/source", "node"];

// An alias, not a root dependency: npm reads the root manifest to install from git, and cannot resolve `workspace:`.
const alias = { "@windlass/test-support": fileURLToPath(new URL("test-support/src", import.meta.url)) };

export default defineConfig({
  resolve: { conditions, alias },
  ssr: { resolve: { conditions } },
  oxc: { target: "node20" },
  test: {
    include: ["{packages,apps,examples,test-support,tests}/**/*.test.ts"],
    setupFiles: ["test-support/src/setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
