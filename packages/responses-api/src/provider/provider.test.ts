import { inspect } from "node:util";
import { PORTABLE_CAPABILITIES } from "@windlass/protocol";
import { describe, expect, it } from "vitest";
import { createProvider, resolveCapabilities } from "../index.ts";
import { KEY, run, serve } from "../requests.fixture.ts";

describe("capabilities", () => {
  it.each([
    {},
    { baseUrl: "https://eu.api.openai.com/v1/" },
    { baseUrl: "http://localhost:1/v1", builtIn: true },
    { baseUrl: "http://localhost:1/v1", name: "Azure" },
    { baseUrl: "https://mine.openai.azure.com/openai/v1" },
    { baseUrl: "https://mine.azure-api.net/x" },
  ])("are the documented API for %j, without what nobody has asked for", (options) => {
    expect(resolveCapabilities(options)).toMatchObject({
      freeform_tools: true,
      encrypted_reasoning: true,
      store: false,
      responses_lite: false,
      client_metadata: false,
      websockets: false,
    });
  });

  it.each([
    "http://localhost:11434/v1",
    "https://api.openai.com.example.com/v1",
    "https://example.com/x.openai.azure.com",
  ])("are portable for %s", (baseUrl) =>
    expect(resolveCapabilities({ baseUrl, name: "OpenAI" })).toEqual(PORTABLE_CAPABILITIES),
  );

  it("can be raised and lowered", () => {
    const capabilities = { web_search: false, websockets: true, verbosity: undefined };
    expect(resolveCapabilities({ capabilities })).toMatchObject({
      web_search: false,
      websockets: true,
      verbosity: true,
    });
  });
});

describe("a provider", () => {
  it("has one id for every spelling of its URL, with no secret in it", () => {
    const id = (baseUrl) => createProvider({ baseUrl }).id;
    expect(id("https://EXAMPLE.com/v1/")).toBe(id(`https://example.com/v1/responses?key=${KEY}`));
    expect(id(`https://example.com/${KEY}`)).not.toBe(id("https://example.com/v1"));
    expect(id(`https://example.com/${KEY}?key=${KEY}`)).not.toContain(KEY);
  });

  it("sends its key, headers and query, and lists the secrets among them", async () => {
    const headers = { "X-Team": "blue", "X-Api-Key": "header-secret" };
    const queryParams = { "api-version": "2025 a", token: "query-secret" };
    const { server, provider, client } = await serve(["a"], { apiKey: `\uFEFF${KEY}\r\n`, headers, queryParams });
    await run(client);
    expect(server.requests[0]).toMatchObject({
      path: "/v1/responses",
      query: queryParams,
      headers: { authorization: `Bearer ${KEY}`, "x-team": "blue", accept: "text/event-stream" },
    });
    expect(provider.secrets()).toEqual([KEY, "header-secret", "query-secret"]);
    expect(provider.secrets()).toBe(provider.secrets());
    expect(inspect(provider, { depth: 9, showHidden: true })).not.toContain(KEY);
  });

  it("follows no redirect, and gives a catalog on another origin no credentials", async () => {
    const other = await serve([]);
    const location = `${other.server.baseUrl}/responses`;
    const options = { apiKey: KEY, headers: { "x-team": "blue" }, queryParams: { sig: "s" } };
    const catalogUrl = `${other.server.origin}/catalog.json`;
    const { provider, client } = await serve([{ status: 307, headers: { location } }], { ...options, catalogUrl });
    expect((await run(client)).error.message).toContain(`Moved to ${location}`);
    await provider.modelSource.fetchCatalog({ signal: new AbortController().signal }).catch(() => {});
    expect(other.server.requests).toEqual([]);
    expect(other.server.otherRequests).toHaveLength(1);
    expect(JSON.stringify(other.server.otherRequests)).not.toMatch(/authorization|blue|sig/);
  });

  it.each([
    { baseUrl: KEY },
    { baseUrl: "localhost:11434" },
    { baseUrl: `https://me:${KEY}@example.com` },
    { apiKey: `${KEY}\r\nx-other: 1` },
    { apiKey: `“${KEY}”` },
    { headers: { [`Authorization: Bearer ${KEY}`]: "" } },
    { headers: { "Content-Length": "1" } },
    { apiKey: KEY, authCommand: { command: "true" } },
    { idleTimeoutMs: 0 },
    { maxRetries: -1 },
  ])("refuses %j without repeating the key", (options) => {
    expect(() => createProvider(options)).toThrow(
      expect.objectContaining({ code: "invalid_config", message: expect.not.stringContaining(KEY) }),
    );
  });
});
