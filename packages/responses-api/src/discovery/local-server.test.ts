import { describe, expect, it, vi } from "vitest";
import { listing, serve } from "./discovery.fixture.ts";
import { defaultCandidates, findLocalServer } from "./local-server.ts";

const at = async (routes) => (await serve(routes)).server.baseUrl;
const emptyOllama = {
  "GET /v1/models": { body: { object: "list", data: null } },
  "GET /api/version": { body: { version: "0.24.0" } },
};
const studio = listing({ id: "m", owned_by: "organization_owner" });
const silent = { "GET /v1/models": () => new Promise<never>(() => {}) };

describe("findLocalServer", () => {
  it("passes over other programs, and prefers a server that has models", async () => {
    const others = [{ "GET /v1/models": { body: "<html>" } }, { "GET /v1/models": { stopAfter: 0, ending: "cut" } }];
    const candidates = await Promise.all([...others, listing({ id: "m" }), emptyOllama, studio].map(at));
    expect(await findLocalServer({ candidates })).toEqual({ kind: "lmstudio", baseUrl: candidates[4], models: ["m"] });
    expect(await findLocalServer({ candidates, only: "ollama" })).toMatchObject({ kind: "ollama", models: [] });
    expect(await findLocalServer({ candidates, only: "llamacpp" })).toBeUndefined();
  });

  it("leaves no connection to any candidate", async () => {
    const servers = [(await serve(studio)).server, (await serve(silent)).server];
    expect((await findLocalServer({ candidates: servers.map(({ baseUrl }) => baseUrl) }))?.kind).toBe("lmstudio");
    await vi.waitFor(() => expect(servers.map((server) => server.openSockets)).toEqual([0, 0]), 20_000);
  });

  it("can be cancelled", async () => {
    const controller = new AbortController();
    const pending = findLocalServer({ candidates: [await at(silent)], signal: controller.signal });
    controller.abort();
    await expect(pending).rejects.toMatchObject({ code: "cancelled" });
  });
});

describe("the default candidates", () => {
  it("are the three servers' own ports", () => {
    expect(defaultCandidates({}).map((url) => new URL(url).port)).toEqual(["11434", "8080", "1234"]);
  });

  it.each([
    ["", "http://127.0.0.1:11434/v1"],
    ["0.0.0.0", "http://127.0.0.1:11434/v1"],
    [":9000", "http://127.0.0.1:9000/v1"],
    [' "box:80" ', "http://box/v1"],
    ["::", "http://[::1]:11434/v1"],
    ["[::1]:9000", "http://[::1]:9000/v1"],
    ["https://box/ollama/", "https://box/ollama/v1"],
    ["http://box:1/v1", "http://box:1/v1"],
  ])("follow OLLAMA_HOST=%j", (OLLAMA_HOST, expected) => {
    expect(defaultCandidates({ only: "ollama", env: { OLLAMA_HOST } })).toEqual([expected]);
  });

  it("refuse an OLLAMA_HOST that is no address", () => {
    expect(() => defaultCandidates({ env: { OLLAMA_HOST: "not a host" } })).toThrow("OLLAMA_HOST");
  });
});
