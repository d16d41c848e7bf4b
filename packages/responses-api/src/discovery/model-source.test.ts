import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { asking, listing, serve, sourceAt } from "./discovery.fixture.ts";

const catalog = { body: { models: [{ slug: "a" }, 5, { slug: "b" }] }, headers: { etag: '"v1"' } };

describe("/models", () => {
  it("is fetched once for all methods, and again when one asks again", async () => {
    let context_length = 8192;
    const { source, paths } = await serve({
      "GET /v1/models": () => ({ body: { data: [{ id: "m", context_length }, { id: 7 }, null] } }),
    });
    const [found, facts] = await Promise.all([source.fetchCatalog(asking), source.describeModel("m", asking)]);
    expect([found, facts, await source.listModels(asking)]).toEqual([
      undefined,
      { server: "model list", context_window: 8192 },
      ["m"],
    ]);
    expect(paths()).toEqual(["/v1/models"]);
    context_length = 2048;
    expect((await source.describeModel("m", asking))?.context_window).toBe(2048);
  });

  it("may be a catalog, with an ETag", async () => {
    const { source } = await serve({
      "GET /v1/models": ({ headers }) => (headers["if-none-match"] === '"v1"' ? { status: 304, body: "" } : catalog),
    });
    expect(await source.fetchCatalog(asking)).toEqual({ models: catalog.body.models, etag: '"v1"', exclusive: false });
    expect(await source.listModels(asking)).toEqual(["a", "b"]);
    expect(await source.fetchCatalog({ ...asking, etag: '"v1"' })).toBe("not-modified");
    expect(await source.listModels(asking)).toEqual(["a", "b"]);
  });

  it("is asked again after a caller has cancelled", async () => {
    const { source } = await serve(listing({ id: "m" }));
    await expect(source.listModels({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "cancelled" });
    expect(await source.listModels(asking)).toEqual(["m"]);
  });

  it("is not asked of a provider that publishes nothing", async () => {
    const { source, paths } = await serve(listing({ id: "m" }), { publishesModels: false });
    await Promise.all([source.fetchCatalog(asking), source.describeModel("m", asking), source.listModels(asking)]);
    expect(paths()).toEqual([]);
  });

  it.each([{ status: 404 }, { status: 401 }, { status: 501 }, { status: 200 }])("may be absent: %j", async (reply) => {
    const { source } = await serve({ "GET /v1/models": { ...reply, body: "<html>" } });
    expect(await source.describeModel("m", asking)).toBeUndefined();
    expect(await source.listModels(asking)).toEqual([]);
  });

  it("rejects on a passing failure, so that the user is told", async () => {
    const { source } = await serve({ "GET /v1/models": { status: 503, body: "Loading" } });
    await expect(source.describeModel("m", asking)).rejects.toThrow("/v1/models answered with status 503");
  });

  it("gives only sound facts, whatever the entries hold", async () => {
    let entry = {};
    const reply = () => ({ body: { version: "1", data: [entry], models: [entry], ...entry } });
    const paths = ["/v1/models", "/props", "/api/v1/models", "/model_group/info", "/api/version", "/api/ps"];
    const { source } = await serve({
      ...Object.fromEntries(paths.map((path) => [`GET ${path}`, reply])),
      "POST /api/show": reply,
    });
    const keys =
      "meta top_provider capabilities context_length max_input_tokens loaded_instances model_info parameters";
    const fields = fc.dictionary(fc.constantFrom(...keys.split(" ")), fc.jsonValue({ maxDepth: 2 }));
    const owner = fc.constantFrom("llamacpp", "organization_owner", "openai", "library");
    await fc.assert(
      fc.asyncProperty(fields, owner, fc.constantFrom("m", "m:1"), async (junk, owned_by, id) => {
        entry = { ...junk, id, key: id, model_group: id, owned_by };
        const window = (await source.describeModel(id, asking))?.context_window ?? 1;
        expect(Number.isSafeInteger(window) && window > 0).toBe(true);
      }),
    );
  });
});

describe("a catalog URL", () => {
  it("gives an exclusive catalog, gets no key on another origin, and keeps its query out of the id", async () => {
    const { server } = await serve({ "GET /catalog.json": catalog });
    const { source } = await serve({}, { catalogUrl: `${server.origin}/catalog.json?token=hidden` });
    expect(await source.fetchCatalog(asking)).toMatchObject({ models: catalog.body.models, exclusive: true });
    expect(server.otherRequests[0].query).toEqual({ token: "hidden" });
    expect(server.otherRequests[0].headers.authorization).toBeUndefined();
    expect(source.id).not.toContain("hidden");
  });

  it("must be a URL that serves a catalog", async () => {
    const { server } = await serve({});
    expect(() => sourceAt(server.baseUrl, { catalogUrl: "models.json" })).toThrow("not an http");
    const source = sourceAt(server.baseUrl, { catalogUrl: `${server.origin}/gone` });
    await expect(source.fetchCatalog(asking)).rejects.toThrow("/gone did not answer with a catalog");
  });
});
