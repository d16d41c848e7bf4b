import { describeWith } from "@windlass/test-support/needs";
import { startLlamaServer, startOllama } from "@windlass/test-support/real-servers";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";
import { diagnose } from "../index.ts";
import { cleanEnv } from "../sdk.fixture.ts";

for (const [program, start] of [
  ["llama-server", startLlamaServer],
  ["ollama", startOllama],
] as const) {
  describeWith([program], `diagnose on ${program}`, () => {
    it("finds /responses, the default model and its served window", async () => {
      const server = await start({ context: 8192 });
      onTestFinished(() => server.close());
      expect((await diagnose({ baseUrl: server.baseUrl, env: cleanEnv(), cwd: tempDir() })).slice(2, 4)).toMatchObject([
        { check: "endpoint", status: "ok" },
        { check: "model", status: "ok", message: expect.stringMatching(/^tiny.* 8192 tokens, from the server/) },
      ]);
    });
  });
}
