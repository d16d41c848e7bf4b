import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { describeWith } from "./needs.ts";
import { startLlamaServer, startOllama } from "./real-servers.ts";
import { tempDir } from "./temp.ts";
import { writeTinyModel } from "./tiny-gguf.ts";

const scenes = { "@custom": "A reply that this test wrote itself." };

it("writes the same model from the command line", () => {
  const folder = tempDir({ "scenes.json": JSON.stringify(scenes) });
  execFileSync(process.execPath, [
    join(import.meta.dirname, "tiny-gguf-write.mjs"),
    folder,
    join(folder, "scenes.json"),
  ]);
  const expected = readFileSync(writeTinyModel(tempDir(), scenes).gguf);
  expect(readFileSync(join(folder, "tiny.gguf")).equals(expected)).toBe(true);
});

for (const [program, start] of [
  ["llama-server", startLlamaServer],
  ["ollama", startOllama],
] as const) {
  describeWith([program], `the scripted model on ${program}`, () => {
    it("recites a custom scene, and is gone once closed", async () => {
      const server = await start({ scenes, context: 2048 });
      onTestFinished(server.close);
      const ask = () =>
        fetch(`${server.baseUrl}/responses`, {
          method: "POST",
          body: JSON.stringify({ model: server.model, input: "@custom" }),
        });
      const reply = await (await ask()).json();
      expect(reply.output[0].content[0].text).toBe(scenes["@custom"]);
      await server.close();
      await expect(ask()).rejects.toThrow();
    });
  });
}
