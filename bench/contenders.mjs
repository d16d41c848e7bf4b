import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { WORKLOADS } from "./workloads.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

function library(name, role) {
  return {
    name,
    role,
    launch: ({ workload, origin, run, checkout }) => ({
      args: [here("library/worker.mjs"), name, workload, origin, run],
      env: { BENCH_CHECKOUT: checkout },
    }),
  };
}

/** Windlass and Codex get the same file, which also turns off all that Codex would send elsewhere. */
function execCli(name, role, entry, homeVariable, extra = "") {
  return {
    name,
    role,
    launch({ workload, origin, run, home, checkout }) {
      const folder = join(home, name, encodeURIComponent(checkout));
      mkdirSync(folder, { recursive: true });
      const config = `model = "gpt-5.5"
model_provider = "bench"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.bench]
name = "bench"
base_url = "${origin}/${workload}/exec_command/${run}/v1"
env_key = "BENCH_KEY"
${WORKLOADS[workload].spawns ? `[agents]\nmax_threads = ${WORKLOADS[workload].sessions}\n` : ""}${extra}`;
      writeFileSync(join(folder, "config.toml"), config);
      return { args: [entry(checkout), "exec", "--sandbox", "workspace-write", "Go"], env: { [homeVariable]: folder } };
    },
  };
}

const piCli = {
  name: "pi (no sandbox)",
  role: "peer",
  lacksSubagents: true,
  launch({ workload, origin, run, home }) {
    const folder = join(home, "pi");
    mkdirSync(folder, { recursive: true });
    const baseUrl = `${origin}/${workload}/bash/${run}/v1`;
    const bench = { baseUrl, api: "openai-responses", apiKey: "$BENCH_KEY", models: [{ id: "gpt-5.5" }] };
    writeFileSync(join(folder, "models.json"), JSON.stringify({ providers: { bench } }));
    return {
      args: [here("node_modules/.bin/pi"), "--print", "--provider", "bench", "--model", "gpt-5.5", "Go"],
      env: { PI_CODING_AGENT_DIR: folder, PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" },
    };
  },
};

/** Who takes part in each kind of workload, or on its wire. Each is a Node program; `launch` gives its arguments and variables. */
export const CONTENDERS = {
  library: [
    library("windlass-sdk", "windlass"),
    library("windlass-runtime", "windlass"),
    library("windlass-core", "windlass"),
    ...["openai", "pi", "openai-agents", "ai-sdk"].map((name) => library(name, "peer")),
    library("floor", "floor"),
  ],
  stored: [library("windlass-sdk", "windlass"), library("openai", "peer")],
  chat: [library("windlass-sdk", "windlass"), library("windlass-core", "windlass"), library("openai-chat", "peer")],
  messages: [library("windlass-sdk", "windlass"), library("windlass-core", "windlass"), library("anthropic", "peer")],
  cli: [
    execCli("windlass", "windlass", (checkout) => join(checkout, "apps/cli/dist/main.js"), "WINDLASS_HOME"),
    execCli(
      "codex",
      "peer",
      () => here("node_modules/.bin/codex"),
      "CODEX_HOME",
      "[features]\nplugins = false\napps = false\n",
    ),
    piCli,
  ],
};
