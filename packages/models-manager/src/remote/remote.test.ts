import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { afterEach, describe, expect, it, vi } from "vitest";
import { createModelsManager, type ModelsManagerOptions } from "../index.ts";
import { serving, testSource } from "../source.fixture.ts";

const MINUTE = 60_000;
const remote = testModel({ slug: "remote", context_window: 5000, priority: 50 });
const windowOf = async (slug: string, options: ModelsManagerOptions) =>
  (await createModelsManager(options).getModelInfo(slug)).context_window;
const later = (ms: number) => vi.setSystemTime(Date.now() + ms);
const never = () => new Promise<never>(() => {});

afterEach(() => vi.useRealTimers());

describe("a remote catalog", () => {
  it("replaces equal slugs, adds new ones, skips broken ones and supplies the default", async () => {
    const onWarning = vi.fn();
    const models = [remote, testModel({ slug: "gpt-5.5", context_window: 7000, priority: 60 }), { slug: "broken" }];
    const manager = createModelsManager({ source: testSource({ fetchCatalog: async () => ({ models }) }), onWarning });
    expect((await manager.getModelInfo("gpt-5.5")).context_window).toBe(7000);
    expect(await manager.listModels()).toHaveLength(16);
    expect(await manager.defaultModel()).toBe("remote");
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining('Skipped entry "broken"')]]);
  });

  it("stands alone when it is exclusive", async () => {
    const source = testSource({ fetchCatalog: async () => ({ models: [remote], exclusive: true }) });
    expect(await createModelsManager({ source }).listModels()).toMatchObject([{ id: "remote" }]);
  });

  it("is not fetched when the user has a catalog", async () => {
    const source = testSource();
    expect(await windowOf("remote", { source, catalog: [remote] })).toBe(5000);
    expect(source.calls).toEqual(["describe remote"]);
  });

  it("is cached for five minutes, renewed by its ETag, and kept through a failure", async () => {
    const fetchCatalog = vi
      .fn()
      .mockResolvedValueOnce({ models: [remote], etag: "v1" })
      .mockResolvedValueOnce("not-modified")
      .mockRejectedValue(new Error("Down."));
    const options = { source: testSource({ fetchCatalog }), cacheDir: tempDir() };
    const fetches = [];
    for (const minutes of [0, 4, 2, 4, 2]) {
      later(minutes * MINUTE);
      expect(await windowOf("remote", options)).toBe(5000);
      fetches.push(fetchCatalog.mock.calls.length);
    }
    expect(fetches).toEqual([1, 1, 2, 2, 3]);
    expect(fetchCatalog.mock.calls.map(([{ etag }]) => etag)).toEqual([undefined, "v1", "v1"]);
  });
});

describe("the cache", () => {
  const withCatalog = (id?: string) => testSource({ id, fetchCatalog: async () => ({ models: [remote] }) });

  it("is one private file for each provider", async () => {
    const cacheDir = join(tempDir(), "cache");
    await windowOf("remote", { source: withCatalog("http://a/../v1"), cacheDir });
    expect(readdirSync(cacheDir).map((name) => statSync(join(cacheDir, name)).mode & 0o777)).toEqual([0o600]);
    expect(statSync(cacheDir).mode & 0o777).toBe(0o700);
    for (const id of ["http://b/v1", "http://a/v1"]) {
      expect(await windowOf("remote", { source: testSource({ id }), cacheDir })).toBe(272_000);
    }
  });

  it.each([
    ["torn", (text: string) => text.slice(0, 50)],
    ["null", () => "null"],
    ["of another shape", (text: string) => text.replace('"models":[', '"models":5,"other":[')],
  ])("is ignored when it is %s", async (_, damage) => {
    const options = { source: withCatalog(), cacheDir: tempDir() };
    await windowOf("remote", options);
    const file = join(options.cacheDir, readdirSync(options.cacheDir)[0]);
    writeFileSync(file, damage(readFileSync(file, "utf8")));
    expect(await windowOf("remote", options)).toBe(5000);
    expect(options.source.calls.filter((call) => call === "catalog")).toHaveLength(2);
  });

  it("may be unwritable", async () => {
    const cacheDir = join(tempDir({ file: "" }), "file", "cache");
    expect(await windowOf("remote", { source: withCatalog(), cacheDir })).toBe(5000);
  });

  it("is not touched without a source", async () => {
    const cacheDir = tempDir();
    const manager = createModelsManager({ cacheDir });
    manager.learnContextWindow("local", 9000);
    expect((await manager.getModelInfo("local")).context_window).toBe(9000);
    expect(readdirSync(cacheDir)).toEqual([]);
  });

  it("never hides that a local server came back with a smaller window", async () => {
    const cacheDir = tempDir();
    expect(await windowOf("local", { source: serving(32_768), cacheDir })).toBe(32_768);
    expect(await windowOf("local", { source: serving(4096), cacheDir })).toBe(4096);
  });

  it("spares a gateway every request for five minutes", async () => {
    const source = testSource({
      describeModel: async () => ({ server: "OpenRouter", cacheable: true, context_window: 64_000 }),
    });
    const cacheDir = tempDir();
    const calls = [];
    for (const minutes of [0, 4, 2]) {
      later(minutes * MINUTE);
      expect(await windowOf("a/b", { source, cacheDir })).toBe(64_000);
      calls.push(source.calls.length);
    }
    expect(calls).toEqual([2, 2, 4]);
  });
});

describe("a window learnt from a refusal", () => {
  async function taught(options: ModelsManagerOptions) {
    const manager = createModelsManager(options);
    await manager.getModelInfo("local");
    manager.learnContextWindow("local", 24_000);
    manager.learnContextWindow("local", Number.NaN);
    return manager;
  }

  it("does not outlive a change of settings when a manager that never looked the model up learns it too", async () => {
    const options = { source: testSource(), cacheDir: tempDir() };
    await taught(options);
    const other = createModelsManager(options);
    other.learnContextWindow("local", 24_000);
    expect((await other.getModelInfo("local")).context_window).toBe(24_000);
    expect(await windowOf("local", options)).toBe(24_000);
    expect(await windowOf("local", { ...options, config: { model_context_window: 64_000 } })).toBe(64_000);
  });

  it("beats the user's figure, and holds for a day for that model", async () => {
    const options = { source: testSource(), cacheDir: tempDir(), config: { model_context_window: 1_000_000 } };
    const { window } = await (await taught(options)).explainModel("local");
    expect(window.steps[0]).toContain("refused a request for its length, and named 24000");
    expect(await windowOf("local", options)).toBe(24_000);
    expect(await windowOf("other", options)).toBe(1_000_000);
    later(25 * 60 * MINUTE);
    expect(await windowOf("local", options)).toBe(1_000_000);
  });

  it("is void once the server or the user gives another window", async () => {
    const cacheDir = tempDir();
    await taught({ source: testSource(), cacheDir });
    expect(await windowOf("local", { source: serving(64_000), cacheDir })).toBe(64_000);
    const config = { model_context_window: 48_000 };
    expect(await windowOf("local", { source: testSource(), cacheDir, config })).toBe(48_000);
  });
});

describe("a look-up", () => {
  it.each([
    ["fails", () => Promise.reject(new Error("Down.")), "Down."],
    ["hangs", never, "No answer came within 0.01 s."],
  ])("that %s costs one warning, and the model still resolves", async (_, fail, cause) => {
    const onWarning = vi.fn();
    const source = testSource({ fetchCatalog: fail, describeModel: fail, listModels: fail });
    const manager = createModelsManager({ source, onWarning, lookupTimeoutMs: 10 });
    expect((await manager.getModelInfo("gpt-6.2-sol")).context_window).toBe(500_000);
    expect(await manager.defaultModel()).toBe("gpt-6.3-astra");
    expect(onWarning.mock.calls).toEqual([[expect.stringContaining(cause)]]);
  });

  it("gets more time while the server loads the model, and leaves no timer", async () => {
    vi.useFakeTimers();
    const source = testSource({
      async describeModel(_, { onLoading }) {
        onLoading();
        await new Promise((resolve) => setTimeout(resolve, MINUTE));
        return { server: "Ollama", context_window: 4096 };
      },
    });
    const window = windowOf("local", { source });
    await vi.advanceTimersByTimeAsync(MINUTE);
    expect(await window).toBe(4096);
    expect(vi.getTimerCount()).toBe(0);
  });

  it("ends when the caller cancels", async () => {
    const controller = new AbortController();
    const describeModel = vi.fn(never);
    const manager = createModelsManager({ source: testSource({ describeModel }) });
    const pending = manager.getModelInfo("local", { signal: controller.signal });
    controller.abort();
    await expect(pending).rejects.toMatchObject({ code: "cancelled" });
    expect(describeModel.mock.calls[0][1].signal.aborted).toBe(true);
  });
});
