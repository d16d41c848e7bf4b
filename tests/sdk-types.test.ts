import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildRequest, resolveCapabilities, responsesWire } from "@windlass/responses-api";
import { tempDir } from "@windlass/test-support/temp";
import { chatWire, messagesWire } from "@windlass/wires";
import { expect, it } from "vitest";
import * as f from "../packages/responses-api/src/requests.fixture.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const IMPORTS = `import type Anthropic from "@anthropic-ai/sdk";
import type OpenAI from "openai";`;
const thinking = (opaque) => ({ type: "reasoning", origin: "here", summary: ["Hm"], raw: [], opaque });
const SETTINGS = { model: f.richModel, tools: f.ALL_TOOLS, cacheKey: "k", serviceTier: "fast", maxOutputTokens: 9000 };
const REQUESTS = [
  { tools: [] },
  { ...SETTINGS, input: f.richHistory("here"), outputSchema: { type: "object" } },
  { ...SETTINGS, input: f.richHistory("there"), toolChoice: "none", reasoningEffort: "minimal" },
  { ...SETTINGS, parallelToolCalls: false, input: [f.call("c"), f.result("c", { isError: true })] },
];
const SIGNED = { ...SETTINGS, input: [thinking({ signature: "s" }), thinking({ data: "d" }), f.call("c")] };
const OTHER = { baseUrl: "http://localhost/v1" };
const ANTHROPIC = { ...OTHER, capabilities: { structured_output: true, tool_result_images: true } };
const OLDER = { ...OTHER, capabilities: { adaptive_thinking: false, cache_control: false } };

it("request bodies have the types of the official SDKs, with no field that those do not know", () => {
  const lines = [
    [responsesWire, "OpenAI.Responses.ResponseCreateParamsStreaming", [OTHER], REQUESTS],
    [chatWire, "OpenAI.ChatCompletionCreateParamsStreaming", [OTHER, { builtIn: true }], REQUESTS],
    [messagesWire, "Anthropic.MessageCreateParamsStreaming", [OTHER, ANTHROPIC, OLDER], [...REQUESTS, SIGNED]],
  ].flatMap(([wire, type, providers, requests]) =>
    providers.flatMap((provider) => {
      const target = { capabilities: resolveCapabilities({ ...provider, wire }), origin: "here" };
      return requests.map(
        (fields) => `(${JSON.stringify(buildRequest(wire, f.request(fields), target).body)}) satisfies ${type};`,
      );
    }),
  );
  // One body of each wire gets a field too many, to show that the check can fail.
  const wrong = [0, 4, 12].map((at) => `// @ts-expect-error\n${lines[at].replace('"role"', '"unknown":1,"role"')}`);
  const folder = tempDir({ "bodies.mts": [IMPORTS, ...lines, ...wrong].join("\n") });
  symlinkSync(here("node_modules"), join(folder, "node_modules"));
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext", "bodies.mts"];
  const { status, stdout } = spawnSync(here("../node_modules/.bin/tsc"), flags, { cwd: folder, encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
}, 120_000);
