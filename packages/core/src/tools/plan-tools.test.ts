import { defineFreeformTool, PORTABLE_CAPABILITIES, qualifiedName } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { describe, expect, it } from "vitest";
import { hostedModelToolSpecs, planTools, type ToolPlanContext } from "../index.ts";
import { call, results, scripted, tool } from "../session.fixture.ts";

const full = { ...PORTABLE_CAPABILITIES, freeform_tools: true, web_search: true, tool_search: true };
const model = testModel({ supports_search_tool: true, apply_patch_tool_type: "freeform" });
const noop = () => "";
const patch = defineFreeformTool({ name: "patch", description: "", execute: noop });
const tools = [
  tool("shell", noop, { requires: "shell" }),
  tool("look", noop, { requires: "image" }),
  patch,
  tool("far", noop, { deferred: true, namespace: { name: "mcp__x", description: "" } }),
];
const scriptTools = () => [tool("exec", noop)];
const plan = (context: Partial<ToolPlanContext>) =>
  planTools({ model, capabilities: full, tools, scriptTools, ...context });
const names = (context: Partial<ToolPlanContext>) =>
  plan(context)
    .specs.map((spec) => ("name" in spec ? qualifiedName(spec) : spec.kind))
    .join(" ");

describe("the tool plan", () => {
  const scripts = { ...model, tool_mode: "code_mode_only" as const };

  it.each<[Partial<ToolPlanContext>, string]>([
    [{}, "shell look patch tool_search web_search"],
    [{ capabilities: undefined }, "shell look patch mcp__x__far"],
    [{ model: { ...model, supports_search_tool: false } }, "shell look patch mcp__x__far"],
    [{ model: { ...model, shell_type: "disabled", input_modalities: ["text"] } }, "patch tool_search web_search"],
    [{ model: { ...scripts, supports_tools: false } }, ""],
    [{ toolMode: "code_mode" }, "exec shell look patch tool_search web_search"],
    [{ model: scripts }, "exec web_search"],
    [{ model: scripts, toolMode: "direct" }, "shell look patch tool_search web_search"],
    [{ model: scripts, scriptTools: undefined }, "shell look patch tool_search web_search"],
    [{ model: scripts, capabilities: PORTABLE_CAPABILITIES }, "shell look patch mcp__x__far"],
  ])("offers what the model and the provider allow, and its reasons agree (%#)", (context, expected) => {
    expect(names(context)).toBe(expected);
    const sent = plan(context).decisions.flatMap((decision) => (decision.sent ? decision.subject : []));
    expect(sent.sort().join(" ")).toBe(expected.split(" ").sort().join(" "));
  });

  it("says in which form a freeform tool travels", () => {
    const form = (context: Partial<ToolPlanContext>) =>
      plan(context).decisions.find(({ subject }) => subject === "patch");
    expect(form({})).toMatchObject({ value: "freeform", reason: "nothing rules it out" });
    expect(form({ model: testModel() })).toMatchObject({
      value: "function",
      reason: expect.stringContaining("apply_patch_tool_type"),
    });
    expect(form({ capabilities: PORTABLE_CAPABILITIES })).toMatchObject({
      value: "function",
      reason: expect.stringContaining("provider"),
    });
  });

  it("refuses two tools of one name", () => {
    expect(() => plan({ tools: [patch, patch] })).toThrow("Two tools are named patch");
  });

  it("is the same for any slug", () => {
    expect(plan({ model: { ...model, slug: "gpt-6.2-sol" } }).specs).toEqual(plan({}).specs);
  });
});

describe("hosted search", () => {
  it.each<[Partial<ToolPlanContext>, string]>([
    [{ model: { ...model, use_responses_lite: true } }, "use_responses_lite"],
    [{ model: testModel() }, "supports_search_tool"],
    [{ source: "reviewer" }, "reviewer"],
    [{ capabilities: PORTABLE_CAPABILITIES }, "provider"],
    [{ webSearch: { mode: "disabled" } }, "disabled"],
    [{ tools: [tool("run", noop, { namespace: { name: "web", description: "" } })] }, "web.run"],
  ])("is ruled out by each condition alone (%#)", (context, reason) => {
    expect(hostedModelToolSpecs({ model, capabilities: full, ...context })).toEqual([]);
    expect(plan(context).decisions.at(-1)).toMatchObject({ sent: false, reason: expect.stringContaining(reason) });
  });

  it("follows the mode, the provider's ceiling and the model's type", () => {
    const spec = (context: Partial<ToolPlanContext>) =>
      hostedModelToolSpecs({ model, capabilities: full, ...context })[0];
    expect(spec({})).toEqual({ kind: "web_search", externalWebAccess: false });
    expect(spec({ webSearch: { mode: "indexed" } })).toMatchObject({ externalWebAccess: true, indexedWebAccess: true });
    const closed = { ...full, external_web_access: false };
    expect(spec({ webSearch: { mode: "live" }, capabilities: closed })?.externalWebAccess).toBe(false);
    expect(spec({ model: { ...model, web_search_tool_type: "text_and_image" } })?.contentTypes).toEqual([
      "text",
      "image",
    ]);
  });
});

it("finds one of 200 deferred tools, which can then be called", async () => {
  const namespace = { name: "mcp__hub", description: "A code host" };
  const many = Array.from({ length: 200 }, (_, at) => tool(`list_things_${at}`, noop, { deferred: true, namespace }));
  const wanted = tool("createIssue", () => "made", { deferred: true, namespace });
  const { session, client } = scripted(
    [
      call("tool_search", { query: "create issues", limit: 3 }),
      { calls: [{ name: "createIssue", namespace: "mcp__hub" }] },
      "Done.",
    ],
    { model, capabilities: full, tools: [...many, wanted] },
  );
  await session.run("Go");
  expect(session.history[2]).toMatchObject({ kind: "tool_search", tools: [wanted.spec] });
  expect(results(session.history)[1]).toBe("made");
  expect(client.requests[2]?.tools.map((spec) => spec.kind)).toEqual(["tool_search", "web_search"]);
});
