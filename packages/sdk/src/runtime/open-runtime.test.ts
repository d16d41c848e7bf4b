import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { openRuntime, openSession } from "../index.ts";
import { cleanEnv, listing, open, serve, settingsOf } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const client = createScriptedClient(() => "ok");

async function runtimeOf(options) {
  const runtime = await openRuntime({ env: cleanEnv(), ...options });
  onTestFinished(() => runtime.close());
  return runtime;
}

it("shares one look-up and one connection among its sessions", async () => {
  const server = await serve(undefined, { routes: listing("served", 8192) });
  const runtime = await runtimeOf({ baseUrl: server.baseUrl });
  const options = { model: "served", workspace: false };
  const sessions = await Promise.all(Array.from({ length: 20 }, () => runtime.openSession(options)));
  expect(sessions.map(({ model }) => model.context_window)).toEqual(Array(20).fill(8192));
  expect(server.otherRequests.filter(({ path }) => path === "/v1/models")).toHaveLength(1);
  for (const session of sessions) {
    await session.run("Hi");
    await session.close();
  }
  expect(server.totalSockets).toBeLessThan(5);
});

it("goes on with a shared look-up when one session gives up", async () => {
  const controller = new AbortController();
  const routes = {
    "GET /v1/models"() {
      controller.abort();
      return listing("served", 8192)["GET /v1/models"];
    },
  };
  const runtime = await runtimeOf({ baseUrl: (await serve(undefined, { routes })).baseUrl });
  const outcomes = await Promise.allSettled([
    runtime.openSession({ signal: controller.signal }),
    runtime.openSession(),
  ]);
  expect(outcomes).toMatchObject([{ reason: { code: "cancelled" } }, { value: { model: { context_window: 8192 } } }]);
});

it("tells a session of its own model's warnings, and not of another's", async () => {
  const server = await serve(undefined, { routes: listing("small", 8192) });
  const settings = await settingsOf("model_context_window = 99999");
  const runtime = await runtimeOf({ baseUrl: server.baseUrl, settings });
  await runtime.openSession({ model: "small" });
  const session = await runtime.openSession({ model: "gpt-5.5", workspace: false });
  expect((await session.run("Hi")).warnings.join()).not.toContain("8192");
  await session.setModel("small");
  expect((await session.run("Hi")).warnings.join()).toMatch(/99,?999/);
});

it("keeps each session's personality to itself", async () => {
  const runtime = await runtimeOf({ client, settings: await settingsOf('personality = "none"') });
  const hasSection = async (options) =>
    (await (await runtime.openSession(options)).preview()).request.instructions.includes("# Personality");
  expect(await Promise.all([hasSection({}), hasSection({ personality: "friendly" })])).toEqual([false, true]);
});

describe("closing", () => {
  it("ends running turns, sessions that are still opening, and connections", async () => {
    const server = await serve(() => new Promise(() => {}));
    const runtime = await runtimeOf({ baseUrl: server.baseUrl });
    const turn = (await runtime.openSession({ model: "gpt-5.5", cwd: tempDir() })).run("Hi");
    await vi.waitFor(() => expect(server.requests).toHaveLength(1));
    const close = vi.fn(async () => {});
    const late = runtime.openSession({ model: "gpt-5.5", toolkits: [{ startTurn: () => ({}), close }] });
    await Promise.all([runtime.close(), expect(late).rejects.toMatchObject({ code: "session_closed" })]);
    expect(close).toHaveBeenCalledOnce();
    await expect(turn).rejects.toMatchObject({ code: "cancelled" });
    await expect(runtime.openSession()).rejects.toMatchObject({ code: "session_closed" });
    await vi.waitFor(() => expect(server.openSockets).toBe(0), { timeout: 3000 });
  });

  it("a child leaves its parent open, and a parent that owns the runtime takes its children along", async () => {
    const parent = await open({ client });
    const child = () => parent.runtime.openSession({ model: parent.model, workspace: false });
    const [first, second] = [await child(), await child()];
    await first.close();
    expect((await parent.run("Hi")).text).toBe("ok");
    await parent.close();
    expect(() => second.run("Hi")).toThrow("closed");
  });
});

describe("an option", () => {
  it.each([
    [{ sandboxMode: "read-only" }, "There is no option sandboxMode.", 'Did you mean "sandbox"?'],
    [{ baseURL: "http://localhost" }, "There is no option baseURL.", 'Did you mean "baseUrl"?'],
    [{ denyRead: [".env"] }, "There is no option denyRead.", ""],
    [{ maxSteps: 3 }, "There is no option maxSteps.", 'Did you mean "limits.maxSteps"?'],
    [{ limits: { maxStep: 3 } }, "There is no option limits.maxStep.", 'Did you mean "maxSteps"?'],
    [{ capabilities: { websocket: true } }, "There is no option capabilities.websocket.", '"websockets"'],
    [{ mcpServers: { m: { disabledTools: ["rm"] } } }, "no option mcpServers.m.disabledTools.", '"disabled_tools"'],
    [{ mcpServers: { m: { tools: { rm: { approval_mode: "promt" } } } } }, "approval_mode must be one of", '"prompt"'],
    [{ constructor: 1 }, "There is no option constructor.", "The options are"],
    [{ writableRoots: "/" }, "The option writableRoots must be a list of strings", ""],
    [{ ephemeral: "true" }, "The option ephemeral must be true or false.", ""],
    [{ resume: { last: "no" } }, "The option resume must be", ""],
  ])("%j is refused", async (options, message, hint) => {
    const error = await openSession({ client, ...options }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "invalid_argument", message: expect.stringContaining(message) });
    expect(error.hint ?? "").toContain(hint);
  });

  it("is refused in the wrong place, where it would have no effect", async () => {
    await expect(openRuntime({ client, sandbox: "read-only" })).rejects.toMatchObject({
      hint: "Give it to runtime.openSession().",
    });
    await expect((await runtimeOf({ client })).openSession({ apiKey: "another-tenant" })).rejects.toMatchObject({
      hint: "Give it to openRuntime().",
    });
  });

  it("counts as not given when it is undefined or null", async () => {
    expect((await open({ client, sandbox: null, resume: null, limits: { maxSteps: undefined } })).info.sandbox).toBe(
      "read-only",
    );
  });
});
