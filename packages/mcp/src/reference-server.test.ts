import { describe, expect, it, vi } from "vitest";
import { everythingOverHttp, everythingOverStdio, openToolkit } from "./toolkit.fixture.ts";

const transports = { stdio: everythingOverStdio, http: async () => (await everythingOverHttp()).config };

describe.each(Object.entries(transports))("the reference server over %s", (transport, start) => {
  const open = async () => openToolkit({ "my-srv": await start() });

  it("offers deferred tools in a namespace, and reports its state", async () => {
    const { turn, toolkit, warnings } = await open();
    const tools = await turn();
    expect(tools.find((tool) => tool.mcp?.tool === "get-sum")).toMatchObject({
      deferred: true,
      mcp: { server: "my-srv" },
      spec: {
        name: "get_sum",
        namespace: { name: "mcp__my_srv" },
        parameters: { type: "object", properties: { a: { type: "number" } }, required: ["a", "b"] },
      },
    });
    expect(tools.map((tool) => tool.mcp?.tool)).not.toContain("simulate-research-query");
    const [status] = await toolkit.status();
    expect(status).toMatchObject({ id: "my-srv", transport, state: "ready" });
    expect(status.tools[0]).toMatchObject({ name: "echo", qualifiedName: "mcp__my_srv__echo", needsApproval: false });
    expect(warnings).toEqual([]);
  });

  it("returns text, images, structured results, links and errors", async () => {
    const { call } = await open();
    const echo = await call("mcp__my_srv__echo", { message: "héllo\u2028😀" });
    expect(echo.text).toMatch(/^Wall time: \d+\.\d{4} seconds\nOutput:\nEcho: héllo\u2028😀$/);
    expect(echo.value).toEqual({ content: [{ type: "text", text: "Echo: héllo\u2028😀" }] });

    const { content } = await call("mcp__my_srv__get_tiny_image");
    expect(content).toContainEqual({ type: "image", url: expect.stringMatching(/^data:image\/png;base64,iVBOR/) });

    const weather = await call("mcp__my_srv__get_structured_content", { location: "Chicago" });
    expect(weather.content).toHaveLength(1);
    expect(JSON.parse(weather.text.split("\n")[2])).toEqual({ ...weather.facts, temperature: expect.any(Number) });

    expect((await call("mcp__my_srv__get_resource_links", { count: 1 })).text).toContain('link: {"uri":"demo://');

    const wrong = await call("mcp__my_srv__get_resource_reference", { resourceId: -1 });
    expect(wrong).toMatchObject({ isError: true, value: { isError: true } });
    expect(wrong.text).toMatch(/^The tool reported an error\./);
  });

  it("reports progress, and stays usable after a cancelled call", async () => {
    const { call } = await open();
    const slow = "mcp__my_srv__trigger_long_running_operation";
    const { events } = await call(slow, { duration: 0.2, steps: 2 });
    expect(events[0]).toEqual({ type: "tool.progress", text: "1/2" });

    const controller = new AbortController();
    const cancelled = call(
      slow,
      { duration: 600, steps: 6000 },
      { signal: controller.signal, emit: async () => controller.abort() },
    );
    await expect(cancelled).rejects.toMatchObject({ code: "cancelled" });
    expect((await call("mcp__my_srv__get_sum", { a: 2, b: 3 })).text).toContain("is 5");
  });

  it("lists and reads resources", async () => {
    const { call } = await open();
    const [{ server, resources }] = (await call("list_mcp_resources")).value;
    expect(server).toBe("my-srv");
    expect((await call("read_mcp_resource", { server, uri: resources[0].uri })).text).toContain("Everything Server");
    const templates = await call("list_mcp_resource_templates", { server });
    expect(templates.text).toContain("demo://resource/dynamic/blob/{resourceId}");
    const blob = await call("read_mcp_resource", { server, uri: "demo://resource/dynamic/blob/1" });
    expect(blob.text).toContain("Resource 1:");
    await expect(call("read_mcp_resource", { server: "other", uri: "x" })).rejects.toThrow("These do: my-srv");
    await expect(call("list_mcp_resources", { cursor: "2" })).rejects.toThrow("Give the server");
  });
});

it("ends its HTTP session on close", async () => {
  const server = await everythingOverHttp();
  const { turn, toolkit } = openToolkit({ web: server.config });
  await turn();
  await toolkit.close();
  await vi.waitFor(() => expect(server.log()).toContain("session termination request"), 30_000);
});

it("reconnects within the turn to an HTTP server that has come back", async () => {
  const first = await everythingOverHttp();
  const { call, turn } = openToolkit({ web: first.config });
  await turn();
  await first.stop();
  await expect(call("mcp__web__echo", { message: "a" })).rejects.toThrow("cannot be reached");
  await everythingOverHttp(first.port);
  expect((await call("mcp__web__echo", { message: "b" })).text).toContain("Echo: b");
});
