import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type RecordedRequest, startScriptedServer } from "@windlass/responses-api/testing";
import { type CliResult, runCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { type RealServer, startLlamaServer, startOllama } from "@windlass/test-support/real-servers";
import { tempDir } from "@windlass/test-support/temp";
import { toolCall } from "@windlass/test-support/tiny-gguf";
import { expect, it, onTestFinished } from "vitest";

const DONE = "The tool has answered, so the work is done.";
const FINISHED = "Every one of the steps is finished now.";
const SECOND = "This is the answer to a second question.";
const scenes = {
  "@fix": toolCall("exec_command", { cmd: "cat notes.txt" }),
  "@patch": toolCall("edit_file", { path: "sum.js", old_string: "2 - 2", new_string: "2 + 2" }),
  "@second": SECOND,
  "@step": toolCall("exec_command", { cmd: "sh step.sh" }),
  "@end": FINISHED,
  "@ponder": `<think>\nThe plan should come first.\n</think>\n\n${toolCall("exec_command", { cmd: "true" })}`,
  "@echo": toolCall("mcp__everything__echo", { message: "over the wire" }),
};

/** Each run prints a long page and the trigger of the next step, so the task ends early if its latest step is lost. */
const stepScript = (steps: number) => `echo run >> runs.txt
n=$(($(wc -l < runs.txt)))
awk -v n=$n 'BEGIN { for (i = 0; i < 60; i++) print "step " n " has this to say on line " i }'
if [ $n -lt ${steps} ]; then echo @step; else echo @end; fi
echo "That is the last line that this step prints."
`;

/** Passes requests on to a real server, and notes each status. Without `discovery`, the server describes nothing. */
async function relay(server: RealServer, discovery: boolean) {
  const statuses: number[] = [];
  async function forward({ method, path, raw, wire }: RecordedRequest) {
    // llama.cpp closes kept connections early, and fetch does not send a request again.
    const request = { method, headers: { connection: "close" }, body: raw || undefined };
    const reply = await fetch(new URL(path, server.baseUrl), request);
    if (wire) statuses.push(reply.status);
    const headers = { "content-type": reply.headers.get("content-type") ?? "" };
    return { status: reply.status, headers, body: await reply.text() };
  }
  const paths = [
    "GET /v1/models",
    "GET /props",
    "GET /api/version",
    "GET /api/ps",
    "POST /api/show",
    "POST /api/generate",
  ];
  const routes = discovery ? Object.fromEntries(paths.map((path) => [path, forward])) : {};
  const front = await startScriptedServer(forward, { routes });
  onTestFinished(front.close);
  return { baseUrl: front.baseUrl, requests: front.requests, statuses };
}

interface Setup {
  wire?: string;
  context?: number;
  steps?: number;
  config?: string;
  discovery?: boolean;
}

async function setUp(
  start: typeof startOllama,
  { wire = "responses", context, steps = 0, config = "", discovery = true }: Setup = {},
) {
  const server = await start({ scenes, context });
  onTestFinished(server.close);
  const front = await relay(server, discovery);
  const cwd = tempRepo({ "notes.txt": "@patch\n", "sum.js": "const sum = 2 - 2;\n", "step.sh": stepScript(steps) });
  const home = tempDir({ "config.toml": config });
  const cli = (baseUrl: string, args: string[]) =>
    runCli([...args, "--json", "--base-url", baseUrl, "-m", server.model, "--wire", wire], { cwd, home });
  const write = ["--sandbox", "workspace-write"];
  return {
    ...front,
    server,
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
    /** Talks to the server itself, with no relay between. */
    direct: (...args: string[]) => cli(server.baseUrl, ["exec", ...args, ...write]),
    exec: (...args: string[]) => cli(front.baseUrl, ["exec", ...args, ...write]),
  };
}

function items({ events }: CliResult, type: string) {
  return events.flatMap(({ type: event, item }) => (event === "item.completed" && item?.type === type ? [item] : []));
}

function answer(result: CliResult) {
  expect(result.code, result.stdout.slice(-2000) + result.stderr).toBe(0);
  return items(result, "agent_message").at(-1)?.text;
}

const summaries = (requests: readonly RecordedRequest[]) =>
  requests.filter(({ raw }) => raw.includes("replaced by your summary"));
const OLLAMA_DROPPED_TEXT = /truncating input/;

for (const [program, start, wire] of [
  ["llama-server", startLlamaServer, "responses"],
  ["llama-server", startLlamaServer, "chat"],
  ["llama-server", startLlamaServer, "messages"],
  ["ollama", startOllama, "responses"],
  ["ollama", startOllama, "chat"],
] as const) {
  describeWith(
    [program, "sandbox"],
    `the CLI on real ${program} over ${wire}, with a model that no catalog has`,
    () => {
      it("runs a command, edits a file and answers, with one warning", async () => {
        const { direct, read } = await setUp(start, { wire });
        const result = await direct("Mend the sum. @fix");
        expect(answer(result)).toBe(DONE);
        expect(items(result, "command_execution")).toMatchObject([{ aggregated_output: "@patch\n", exit_code: 0 }]);
        expect(items(result, "file_change")).toMatchObject([{ status: "completed" }]);
        expect(read("sum.js")).toBe("const sum = 2 + 2;\n");
        expect(items(result, "error")).toMatchObject([{ message: expect.stringMatching(/tiny.*fallback.*32768/) }]);
      });

      it("uses the served model when none is named", async () => {
        const { baseUrl, close } = await start({ scenes });
        onTestFinished(close);
        const result = await runCli(["exec", "--json", "--base-url", baseUrl, "--wire", wire, "Anything? @second"]);
        expect(answer(result)).toBe(SECOND);
        expect(items(result, "error")).toMatchObject([{ message: expect.stringContaining("The model tiny") }]);
      });

      it("resumes a conversation with its calls and results", async () => {
        const { exec, requests } = await setUp(start, { wire });
        expect(answer(await exec("Mend the sum. @fix"))).toBe(DONE);
        const before = requests[2].history;
        expect(answer(await exec("resume", "--last", "And now? @second"))).toBe(SECOND);
        expect(requests).toHaveLength(4);
        expect(requests[3].history.slice(0, before.length)).toEqual(before);
        expect(Buffer.byteLength(requests[0].raw)).toBeLessThan(8192);
      });

      it("gets its own reasoning back", async () => {
        const { exec, requests, statuses } = await setUp(start, { wire });
        expect(answer(await exec("Think first. @ponder"))).toBe(DONE);
        expect(requests[1].raw).toContain("The plan should come first.");
        expect(statuses).toEqual([200, 200]);
      });

      it("compacts to finish 30 steps in a window of 8,192 tokens, with nothing refused or dropped", async () => {
        const { exec, read, requests, statuses, server } = await setUp(start, { wire, context: 8192, steps: 30 });
        const task = "Run all of the steps, one by one. @step";
        expect(answer(await exec(task))).toBe(FINISHED);
        expect(read("runs.txt")).toBe("run\n".repeat(30));
        expect(new Set(statuses)).toEqual(new Set([200]));
        expect(server.log()).not.toMatch(OLLAMA_DROPPED_TEXT);
        expect(summaries(requests).length).toBeGreaterThan(0);
        expect(requests.at(-1)?.raw).toContain(task);
        expect(answer(await exec("resume", "--last", "And now? @second"))).toBe(SECOND);
      }, 300_000);
    },
  );
}

describeWith(["ollama", "sandbox"], "the CLI on real Ollama at 4,096 tokens", () => {
  it("refuses a prompt that Ollama would cut, whatever window the settings claim", async () => {
    const { exec, requests, server } = await setUp(startOllama, {
      context: 4096,
      config: "model_context_window = 99000",
    });
    const prompt = "A long request. ".repeat(1500);
    const { code, events } = await exec(prompt);
    expect(code).toBe(1);
    expect(events.at(-1)).toMatchObject({
      error: { code: "context_overflow", message: expect.stringContaining("4096") },
    });
    expect(requests).toEqual([]);

    const body = JSON.stringify({ model: server.model, input: prompt });
    const unguarded = await fetch(`${server.baseUrl}/responses`, { method: "POST", body });
    expect(await unguarded.json()).toMatchObject({ status: "completed" });
    await expect.poll(server.log, { timeout: 20_000 }).toMatch(OLLAMA_DROPPED_TEXT);
  });

  it("fails, instead of acting on a cut prompt, when text is denser than estimated", async () => {
    const { exec } = await setUp(startOllama, { context: 4096 });
    const result = await exec(`${"A dense request. ".repeat(300)}@fix`);
    expect(result.events.at(-1)).toMatchObject({ type: "turn.failed", error: { code: "context_overflow" } });
    expect(items(result, "command_execution")).toEqual([]);
  });

  it("keeps a long task inside the window", async () => {
    // At one token a byte, the usual prompt and tools leave no room for a step in this window.
    const config = 'instructions = "Do the task."';
    const { exec, read, requests, server } = await setUp(startOllama, { context: 4096, steps: 8, config });
    expect(answer(await exec("Run all of the steps. @step"))).toBe(FINISHED);
    expect(read("runs.txt")).toBe("run\n".repeat(8));
    expect(summaries(requests).length).toBeGreaterThan(0);
    expect(server.log()).not.toMatch(OLLAMA_DROPPED_TEXT);
  }, 300_000);
});

describeWith(["llama-server", "sandbox"], "the CLI on real llama.cpp", () => {
  it("learns a window that is not published from one refusal, and remembers it", async () => {
    const { exec, read, statuses } = await setUp(startLlamaServer, { context: 12_288, steps: 8, discovery: false });
    const first = await exec("Run all of the steps. @step");
    expect(answer(first)).toBe(FINISHED);
    expect(read("runs.txt")).toBe("run\n".repeat(8));
    expect(statuses.filter((status) => status !== 200)).toEqual([400]);
    expect(items(first, "error")[0].message).toContain("272000");
    expect(items(await exec("A new conversation. @second"), "error")[0].message).toContain("12288");
  }, 300_000);

  it("calls a tool of the reference MCP server as a flat function", async () => {
    const entry = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
    const config = `[mcp_servers.everything]
command = ${JSON.stringify(process.execPath)}
args = [${JSON.stringify(entry)}, "stdio"]
enabled_tools = ["echo"]
required = true
startup_timeout_sec = 50`;
    const { exec, requests } = await setUp(startLlamaServer, { config });
    const result = await exec("Say it back. @echo");
    expect(answer(result)).toBe(DONE);
    expect(requests[0].body.tools).toContainEqual(
      expect.objectContaining({ type: "function", name: "mcp__everything__echo" }),
    );
    expect(items(result, "mcp_tool_call")).toMatchObject([{ server: "everything", tool: "echo", status: "completed" }]);
    expect(requests[1].raw).toContain("Echo: over the wire");
  });
});
