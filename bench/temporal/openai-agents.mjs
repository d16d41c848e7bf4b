// The worker and client of Temporal's integration with the OpenAI Agents SDK, set up as its README shows.
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { OpenAIProvider } from "@openai/agents-openai";
import { Client, Connection } from "@temporalio/client";
import { OpenAIAgentsPlugin } from "@temporalio/openai-agents";
import { bundleWorkflowCode, NativeConnection, Worker } from "@temporalio/worker";
import { lookup } from "../workloads.mjs";

function pluginsFor({ baseUrl, options }) {
  const modelProvider = new OpenAIProvider({ baseURL: baseUrl, apiKey: "benchmark-key-0123456789" });
  return [new OpenAIAgentsPlugin({ modelProvider, modelParams: { startToCloseTimeout: "60s", ...options } })];
}

export function bundle(settings) {
  return bundleWorkflowCode({
    workflowsPath: fileURLToPath(new URL("openai-agents-workflow.js", import.meta.url)),
    plugins: pluginsFor(settings),
    // The Agents SDK has a dynamic import, whose separate chunk a workflow could not load.
    webpackConfigHook: (config) => ({ ...config, output: { ...config.output, asyncChunks: false, publicPath: "" } }),
  });
}

export async function work(settings) {
  return Worker.create({
    connection: await NativeConnection.connect({ address: settings.address }),
    taskQueue: settings.taskQueue,
    workflowBundle: { codePath: settings.codePath },
    activities: { lookup: async ({ n }) => lookup(n) },
    plugins: pluginsFor(settings),
  });
}

export async function connect(settings) {
  const connection = await Connection.connect({ address: settings.address });
  const client = new Client({ connection, plugins: pluginsFor(settings) });
  return {
    client,
    async converse(prompt) {
      const workflowId = randomUUID();
      const text = await client.workflow.execute("converse", {
        taskQueue: settings.taskQueue,
        workflowId,
        args: [prompt],
      });
      return { text, workflowId };
    },
    close: () => connection.close(),
  };
}
