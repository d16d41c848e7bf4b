import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer as createHttpsServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { proxyFor } from "@windlass/protocol/internal";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { KEY, run, serve } from "../requests.fixture.ts";
import { startScriptedServer } from "../testing/index.ts";
import { createFetch } from "./fetch.ts";

/** A scripted server behind TLS as `models.test`, and a proxy that tunnels every request to it. */
async function tunnelled() {
  const config = "[req]\ndistinguished_name=d\nx509_extensions=x\n[d]\n[x]\nsubjectAltName=DNS:models.test\n";
  const cwd = tempDir({ config });
  const flags = "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=models.test -config config";
  execFileSync("openssl", flags.split(" "), { cwd, stdio: "ignore" });
  const [origin, proxy] = await Promise.all([startScriptedServer(() => "secure"), startScriptedServer([])]);
  const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
  const tls = createHttpsServer({ key, cert }, (...exchange) => origin.httpServer.emit("request", ...exchange));
  await new Promise((resolve) => tls.listen(0, "127.0.0.1", resolve));
  const tunnels = [];
  proxy.httpServer.on("connect", (request, socket) => {
    tunnels.push(request);
    const upstream = connect(tls.address().port, "127.0.0.1");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(upstream).pipe(socket);
    for (const end of [socket, upstream]) end.on("error", () => [socket.destroy(), upstream.destroy()]);
  });
  onTestFinished(() => Promise.all([origin.close(), proxy.close(), tls.close()]));
  return { origin, proxy, tunnels, certificate: join(cwd, "cert") };
}

describe("a proxy", () => {
  it("forwards plain HTTP", async () => {
    const proxy = await serve(["forwarded"]);
    const { client } = await serve([], { baseUrl: "http://models.test/v1", env: { http_proxy: proxy.server.origin } });
    expect((await run(client)).text).toBe("forwarded");
    expect(proxy.server.requests[0].headers.host).toBe("models.test");
  });

  describeWith(["openssl"], "with TLS", () => {
    it("tunnels HTTPS, sees its own password but not the key, and trusts only the named authority", async () => {
      const { origin, proxy, tunnels, certificate } = await tunnelled();
      const env = { HTTPS_PROXY: proxy.origin.replace("//", "//me:p%40ss@") };
      const options = { baseUrl: "https://models.test/v1", apiKey: KEY };
      const trusting = await serve([], { ...options, env: { ...env, SSL_CERT_FILE: certificate } });
      expect([(await run(trusting.client)).text, (await run(trusting.client)).text]).toEqual(["secure", "secure"]);
      expect(tunnels).toMatchObject([
        { url: "models.test:443", headers: { "proxy-authorization": `Basic ${btoa("me:p@ss")}` } },
      ]);
      expect(JSON.stringify(tunnels[0].headers)).not.toContain(KEY);
      trusting.provider.close();
      await vi.waitFor(() => expect(proxy.openSockets).toBe(0), 30_000);

      const { error, retries } = await run((await serve([], { ...options, env })).client);
      expect([error.code, retries, origin.requests.length]).toEqual(["connection", [], 2]);
      expect(error.hint).toContain("SSL_CERT_FILE");
    });

    it("carries the requests of createFetch, with the same certificates", async () => {
      const { proxy, tunnels, certificate } = await tunnelled();
      const env = { HTTPS_PROXY: proxy.origin };
      const [trusting, wary] = [createFetch({ ...env, SSL_CERT_FILE: certificate }), createFetch(env)];
      onTestFinished(() => Promise.all([trusting.close(), wary.close()]));
      const response = await trusting.fetch("https://models.test/v1/responses", { method: "POST", body: "{}" });
      expect(response).toBeInstanceOf(Response);
      expect([await response.text(), tunnels.length]).toEqual([expect.stringContaining("secure"), 1]);
      await expect(wary.fetch("https://models.test/")).rejects.toThrow("fetch failed");
    });
  });

  it.each([
    ["https://a.test", { https_proxy: "proxy.test:1" }, true],
    ["https://a.test", { ALL_PROXY: "socks5h://proxy.test:1" }, true],
    ["https://a.test", { HTTP_PROXY: "proxy.test:1" }, false],
    ["http://localhost:1", { HTTP_PROXY: "proxy.test:1" }, false],
    ["http://[::1]:1", { HTTP_PROXY: "proxy.test:1" }, false],
    ["http://x.a.test", { HTTP_PROXY: "proxy.test:1", NO_PROXY: "b.test, .A.test" }, false],
    ["http://xa.test", { HTTP_PROXY: "proxy.test:1", NO_PROXY: "a.test," }, true],
    ["http://a.test", { HTTP_PROXY: "proxy.test:1", NO_PROXY: "a.test:81" }, true],
    ["http://a.test", { HTTP_PROXY: "proxy.test:1", no_proxy: "*" }, false],
    ["http://192.0.2.7", { HTTP_PROXY: "proxy.test:1", NO_PROXY: "192.0.2.0/99,192.0.2.0/24" }, false],
  ])("is chosen for %s with %j: %s", async (url, env, used) => {
    expect((await proxyFor(new URL(url), env))?.host).toBe(used ? "proxy.test:1" : undefined);
  });
});
