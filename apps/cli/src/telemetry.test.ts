import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { startScriptedServer } from "@windlass/sdk/testing";
import { runCli } from "@windlass/test-support/cli";
import { expect, it, onTestFinished } from "vitest";

async function runWithCollector(status, settings = (url) => ["-c", `otel.endpoint="${url}"`]) {
  const received = {};
  const collector = createServer(async (request, response) => {
    received[request.url] = await text(request);
    response.writeHead(status).end();
  }).listen(0, "127.0.0.1");
  await once(collector, "listening");
  const model = await startScriptedServer(["A private answer."]);
  onTestFinished(() => Promise.all([collector.close(), model.close()]));
  const url = `http://127.0.0.1:${collector.address().port}`;
  const args = ["exec", "--base-url", model.baseUrl, "-m", "tiny", ...settings(url), "A private prompt"];
  return { received, ...(await runCli(args, { env: { OTEL_EXPORTER_OTLP_ENDPOINT: url } })) };
}

it("exports spans and metrics before it exits, without content", async () => {
  const { code, received } = await runWithCollector(200);
  expect(code).toBe(0);
  expect(received["/v1/traces"]).toMatch(/chat tiny.*invoke_agent windlass/s);
  expect(received["/v1/metrics"]).toContain("gen_ai.client.token.usage");
  expect(JSON.stringify(received)).not.toContain("private");
});

it("exports nothing unless its own settings ask", async () => {
  expect(await runWithCollector(200, () => [])).toMatchObject({
    code: 0,
    received: expect.toSatisfy((got) => Object.keys(got).length === 0),
  });
});

it("only warns when the collector refuses", async () => {
  expect(await runWithCollector(400)).toMatchObject({ code: 0, stderr: expect.stringContaining("Could not export") });
});
