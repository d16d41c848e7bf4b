import { defineConfig } from "vitest/config";

// With this condition, workspace packages resolve to their sources instead of `dist`.
const conditions = ["@windlass/source", "node"];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  oxc: { target: "node20" },
  test: {
    include: ["{packages,apps,examples,test-support,tests}/**/*.test.ts"],
    setupFiles: ["test-support/src/setup.ts"],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
