import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeFiles } from "./repository.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Windlass and Codex get the same file, which also turns off all that Codex would send elsewhere. */
function configToml({ baseUrl, model, context }) {
  return `model = ${JSON.stringify(model)}
model_provider = "bench"
model_context_window = ${context}
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.bench]
name = "bench"
base_url = "${baseUrl}"
`;
}

/** Each agent with its default prompt and tools. It writes its settings in `home`, and returns how to start it. */
export const AGENTS = {
  windlass(run) {
    writeFiles(run.home, { ".windlass/config.toml": configToml(run) });
    const flags = ["--sandbox", "workspace-write", "--record", run.recording, ...run.config.flatMap((c) => ["-c", c])];
    return { args: [run.cli ?? here("../../apps/cli/dist/main.js"), "exec", ...flags, run.prompt] };
  },
  codex(run) {
    writeFiles(run.home, { ".codex/config.toml": `${configToml(run)}[features]\nplugins = false\napps = false\n` });
    return { args: [here("../node_modules/.bin/codex"), "exec", "--sandbox", "workspace-write", run.prompt] };
  },
  pi({ home, baseUrl, model, context, prompt }) {
    const bench = { baseUrl, api: "openai-responses", apiKey: "none", models: [{ id: model, contextWindow: context }] };
    writeFiles(home, { "pi/models.json": JSON.stringify({ providers: { bench } }) });
    return {
      args: [here("../node_modules/.bin/pi"), "--print", "--provider", "bench", "--model", model, prompt],
      env: { PI_CODING_AGENT_DIR: join(home, "pi"), PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" },
    };
  },
};
