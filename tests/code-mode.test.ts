import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Script, startScriptedServer } from "@windlass/responses-api/testing";
import { runCli, spawnCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, onTestFinished } from "vitest";

const EVERYTHING = [createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js")];
const ODD_SERVER = fileURLToPath(new URL("../packages/mcp/src/fixtures/odd-server.mjs", import.meta.url));
const odd = (options = {}) => [ODD_SERVER, JSON.stringify(options)];
const script = (input: string) => ({ calls: [{ name: "exec", input }] });

/** A Windlass home whose MCP servers are Node programs, each given by its arguments. */
function homeWith(servers: Record<string, string[]>, settings = "") {
  const command = `command = ${JSON.stringify(process.execPath)}\nstartup_timeout_sec = 50`;
  const tables = Object.entries(servers).map(
    ([id, args]) => `[mcp_servers.${id}]\n${command}\nargs = ${JSON.stringify(args)}`,
  );
  return tempDir({ "config.toml": [settings, ...tables].join("\n") });
}

/** Starts `windlass exec --json` on the built-in provider, with a scripted server behind it. */
async function start(model: string, replies: Script, servers: Record<string, string[]> = {}) {
  const server = await startScriptedServer(replies);
  onTestFinished(() => server.close());
  const cwd = tempRepo();
  const home = homeWith(servers, `openai_base_url = "${server.baseUrl}"`);
  const env = { OPENAI_API_KEY: "sk-test-0123456789abcdef" };
  const cli = spawnCli(["exec", "--json", "-s", "workspace-write", "-m", model, "Go"], { cwd, home, env });
  const items = async () =>
    (await cli.done).events.flatMap(({ type, item }) => (type === "item.completed" ? item : []));
  /** The text of the last tool result that a request holds. */
  const result = (index: number): string => {
    const { output } = server.requests[index].body.input.findLast(({ type }) => type.endsWith("_output"));
    return typeof output === "string" ? output : output.map(({ text }) => text).join("\n");
  };
  return { ...cli, cwd, requests: server.requests, items, result };
}

describeWith(["sandbox"], "a gpt-6.2-sol script", () => {
  it("calls a command, a patch and MCP tools, two of them at once", async () => {
    // The command and the MCP call each wait for a file that the other makes, so neither can end alone.
    const source = `
      const [command] = await Promise.all([
        tools.exec_command({ cmd: "touch a; until [ -e b ]; do sleep 0.02; done; echo met", login: false, yield_time_ms: 30000 }),
        tools.mcp__odd__act({ touch: "b", waitFor: "a" }),
      ]);
      const sum = await tools[ALL_TOOLS.find(({ name }) => name.endsWith("get_sum")).name]({ a: 2, b: 3 });
      await tools.apply_patch("*** Begin Patch\\n*** Add File: sum.txt\\n+" + sum.content[0].text + "\\n*** End Patch");
      text([command.exit_code, command.output]);`;
    const run = await start("gpt-6.2-sol", [script(source), "Done."], { everything: EVERYTHING, odd: odd() });

    expect(await run.done).toMatchObject({ code: 0 });
    expect(run.result(1)).toMatch(/^Script completed\nWall time \d+\.\d seconds\nOutput:\n+\[0,"met\\n"\]$/);
    expect(readFileSync(join(run.cwd, "sum.txt"), "utf8")).toBe("The sum of 2 and 3 is 5.\n");
    const items = await run.items();
    expect(items.map(({ type, tool, status }) => `${tool ?? type} ${status ?? ""}`.trim()).sort()).toEqual([
      "act completed",
      "agent_message",
      "command_execution completed",
      "file_change completed",
      "get-sum completed",
    ]);

    const [first, second] = run.requests.map(({ body }) => body);
    expect(first.tools.map(({ type, name }) => `${type} ${name}`)).toEqual([
      "custom exec",
      "function wait",
      "namespace agents",
      "function list_agent_models",
    ]);
    expect(first.tools[0].description).toMatch(/exec_command\(input: \{.*apply_patch\(input: string\)/s);
    expect(first.tools[0].description).not.toContain("get_sum");
    const added = second.input.slice(first.input.length).map(({ type }) => type);
    expect(added).toEqual(["custom_tool_call", "custom_tool_call_output"]);
  });

  it("is held to the sandbox and to approvals, also after it has yielded", async () => {
    const source = `yield_control();
      await new Promise((resolve) => setTimeout(resolve, 1));
      text((await tools.exec_command({ cmd: "touch .git/planted", login: false })).exit_code);
      await tools.mcp__odd__erase({ touch: "erased" }).catch(text);`;
    const wait = { calls: [{ name: "wait", arguments: { cell_id: "1", yield_time_ms: 50_000 } }] };
    const run = await start("gpt-6.2-sol", [script(source), wait, "Done."], {
      odd: odd({ tools: [{ name: "erase" }] }),
    });

    expect(await run.done).toMatchObject({ code: 0 });
    expect(run.result(1)).toMatch(/^Script running with cell ID 1\n/);
    expect(run.result(2)).toMatch(/^Script completed\n.*\n1\n.*approval/s);
    expect([".git/planted", "erased"].filter((file) => existsSync(join(run.cwd, file)))).toEqual([]);
  });
});

describe.each([
  ["an endless loop", "for (;;);", "ran out of time"],
  ["a memory bomb", "const all = []; for (;;) all.push(new Uint8Array(1e6).fill(1));", "ran out of memory"],
])("%s", (_, source, problem) => {
  it("ends as a tool result, and the turn goes on", async () => {
    const run = await start("gpt-6.2-sol", [script(source), script("text(6 * 7)"), "Done."]);
    expect(await run.done).toMatchObject({ code: 0 });
    expect(run.result(1)).toMatch(new RegExp(`^Script failed\n.*${problem}`, "s"));
    expect(run.result(2)).toMatch(/^Script completed\n.*\n42$/s);
  });

  it("gives way to Ctrl-C", async () => {
    // The call shows that the script has started. The bomb is slowed, so that it is still growing at the signal.
    const slowed = source.replace("all.push(", "for (let n = 0; n < 3e7; n++) if (n === 0) all.push(");
    const run = await start("gpt-6.2-sol", [script(`tools.mcp__odd__act(); ${slowed}`)], { odd: odd() });
    await run.waitFor(({ stdout }) => stdout.includes("mcp_tool_call"));
    run.child.kill("SIGINT");
    const { code, signal, events } = await run.done;
    expect([code, signal]).toEqual([1, null]);
    expect(events.at(-1)).toMatchObject({
      type: "turn.failed",
      error: { message: expect.stringMatching(/interrupt|SIGINT|cancel/i) },
    });
    expect(run.requests).toHaveLength(1);
  });
});

it("finds one of 200 MCP tools through tool search on gpt-5.5", async () => {
  const search = { calls: [{ toolSearch: { query: "topic137x" } }] };
  const call = { calls: [{ namespace: "mcp__archive", name: "report_137", arguments: { year: 1999 } }] };
  const run = await start("gpt-5.5", [search, call, "Done."], { archive: odd({ count: 200 }) });

  expect(await run.done).toMatchObject({ code: 0 });
  const [first, second, third] = run.requests;
  expect(first.body.tools).toContainEqual(expect.objectContaining({ type: "tool_search", execution: "client" }));
  expect(first.raw).not.toContain("report_");
  expect(second.body.input.at(-1)).toMatchObject({
    type: "tool_search_output",
    tools: [{ type: "namespace", name: "mcp__archive", tools: [{ name: "report_137", defer_loading: true }] }],
  });
  expect(third.body.tools).toEqual(first.body.tools);
  expect(run.result(2)).toContain('{"name":"report_137","args":{"year":1999}');
});

it("goes on without an MCP server that fails, and warns of it", async () => {
  const run = await start("gpt-5.5", ["Done."], { broken: ["-e", "process.exit(3)"] });
  expect(await run.done).toMatchObject({ code: 0 });
  expect(await run.items()).toContainEqual(
    expect.objectContaining({ type: "error", message: expect.stringContaining('"broken"') }),
  );
});

it("lists MCP servers, their state and their tools, with no escape codes of theirs", async () => {
  const home = homeWith({
    everything: EVERYTHING,
    broken: ["-e", "console.error('\\x1b[2Jno database'); process.exit(3)"],
    odd: odd({ tools: [{ name: "red\u001b[31m", description: "\u001b]0;title\u0007" }] }),
  });
  const { stdout, stderr } = await runCli(["mcp", "list"], { home });
  expect(stdout).toMatch(/broken.*failed.*code 3.*no database.*everything.*ready.*get.sum.*odd.*ready/s);
  expect(stdout + stderr).not.toContain("\u001b");
});
