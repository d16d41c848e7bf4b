import { defineConfig } from "vitest/config";
import workspace from "../../../vitest.config.ts";

export default defineConfig({ ...workspace, test: { include: ["smoke/*.smoke.ts"], testTimeout: 600_000 } });
