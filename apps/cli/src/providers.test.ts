import { join } from "node:path";
import { PhotonImage } from "@silvia-odwyer/photon-node";
import { startScriptedServer } from "@windlass/sdk/testing";
import { runCli, tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";

async function serve(script) {
  const server = await startScriptedServer(script);
  onTestFinished(server.close);
  return server;
}

it("runs a preset on its own wire, with its model's published facts and prices", async () => {
  const server = await serve([{ text: "ok", usage: { inputTokens: 1000, outputTokens: 100 } }]);
  const address = ["-c", `model_providers.anthropic.base_url="${server.baseUrl}"`];
  const args = ["exec", "--json", "--provider", "anthropic", ...address, "-m", "claude-haiku-4-5", "Go"];
  const { events, stdout } = await runCli(args);
  expect(server.requests[0]).toMatchObject({ wire: "messages", body: { max_tokens: 50_000 } });
  expect(events.at(-1).usage).toMatchObject({ cost_usd: expect.closeTo(0.0015, 6), cost_estimated: true });
  expect(stdout).not.toContain("fallback");
});

it("names the flag that uses a key which is set", async () => {
  const { code, stderr } = await runCli(["exec", "Go"], { env: { GEMINI_API_KEY: "made-up" } });
  expect([code === 0, stderr]).toEqual([false, expect.stringContaining("--provider gemini")]);
});

it("names --wire to a server with no /responses, and then reaches it", async () => {
  const server = await serve(({ wire }) => (wire === "chat" ? "ok" : { status: 404, body: "404 page not found" }));
  const args = ["exec", "--base-url", server.baseUrl, "-m", "m", "Go"];
  expect((await runCli(args)).stderr).toContain("--wire chat");
  expect(await runCli([...args, "--wire", "chat"])).toMatchObject({ code: 0, stdout: "ok\n" });
});

it("does not send a refused field again in the next run", async () => {
  const refusal = { status: 400, body: { error: { message: "Unknown parameter: 'store'." } } };
  const server = await serve(({ body }) => ("store" in body ? refusal : "ok"));
  const home = tempDir();
  const run = () => runCli(["exec", "--base-url", server.baseUrl, "-m", "gpt-5.5", "Go"], { home });
  expect(await run()).toMatchObject({ code: 0, stderr: expect.stringContaining("now leaves out store") });
  expect([(await run()).code, server.requests.length]).toEqual([0, 3]);
});

it("scales down a photo that is over the providers' limits", async () => {
  const server = await serve(["ok"]);
  const cwd = tempRepo({ "a.png": new PhotonImage(new Uint8Array(8064 * 4 * 4), 8064, 4).get_bytes() });
  await runCli(["exec", "--base-url", server.baseUrl, "-m", "gpt-5.5", "-i", join(cwd, "a.png"), "--", "Go"], { cwd });
  const [, base64] = /base64,([^"]+)/.exec(server.requests[0].raw);
  expect(Buffer.from(base64, "base64").readUInt32BE(16)).toBe(2000);
});
