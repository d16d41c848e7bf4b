// Each scenario is one turn at some size: what the model says, what is set up first, and what proves it was done.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MCP_SERVER = fileURLToPath(new URL("../../packages/mcp/src/fixtures/odd-server.mjs", import.meta.url));
export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
export const lastResult = (requests) => JSON.stringify(requests.at(-1).body.input.at(-1));
const patch = (...lines) => ({
  name: "apply_patch",
  input: ["*** Begin Patch", ...lines.flat(), "*** End Patch"].join("\n"),
});

function writeRollout(home, id, cwd, records) {
  mkdirSync(join(home, "sessions"), { recursive: true });
  const header = { type: "session", version: 1, id, createdAt: "2027-01-01T00:00:00.000Z", cwd, title: `Task ${id}` };
  writeFileSync(
    join(home, "sessions", `${id}.jsonl`),
    [header, ...records].map((record) => `${JSON.stringify(record)}\n`).join(""),
  );
}

function markdown(lines) {
  const kinds = [
    "## Part",
    "Some **bold** text, `code` and 中文 in line",
    "",
    "- an item of a list",
    "- one more item",
    "",
    "```js",
    "call(x) //",
    "```",
    "",
  ];
  return times(lines, (at) => (kinds[at % 10].length > 5 ? `${kinds[at % 10]} ${at}` : kinds[at % 10])).join("\n");
}

/** The answer ends with this, unless it is JSON. */
export const LAST_WORD = "Finished.";

export const SCENARIOS = [
  {
    title: "Resume a rollout and run a step",
    sizes: [10, 100],
    unit: "MB",
    resume: "big",
    setUp(megabytes, { home, cwd }) {
      const say = (text) => [{ type: "text", text }];
      const records = times(megabytes * 230, (at) => [
        {
          type: "items",
          items: [{ type: "tool_call", kind: "function", callId: `c${at}`, name: "read", input: "{}" }],
        },
        {
          type: "items",
          items: [
            {
              type: "tool_result",
              kind: "function",
              callId: `c${at}`,
              content: say(`${at}: some "output" é\n`.repeat(170)),
            },
          ],
        },
        ...(at % 100 === 50
          ? [{ type: "reset", reason: "compaction", items: [{ type: "message", role: "user", content: say("Go") }] }]
          : []),
      ]);
      writeRollout(home, "big", cwd, records.flat());
    },
    replies: () => [],
    done: (megabytes, { requests }) => requests[0].raw.includes(`"c${megabytes * 230 - 1}"`),
  },
  {
    title: "List conversations",
    sizes: [1000, 10_000],
    unit: "conversations",
    list: true,
    setUp(count, { home, cwd }) {
      const items = [{ type: "message", role: "user", content: [{ type: "text", text: "Go" }] }];
      for (let at = 0; at < count; at++) writeRollout(home, `id-${at}`, cwd, [{ type: "items", items }]);
    },
    replies: () => [],
    done: (count, { stdout }) => stdout.split('"title"').length === count + 1,
  },
  {
    title: "Patch a file in one chunk for each 500 lines",
    sizes: [10_000, 100_000],
    unit: "lines",
    setUp: (lines, { cwd }) =>
      writeFileSync(join(cwd, "big.js"), times(lines, (at) => (at % 4 ? `  step(${at});\n` : "}\n")).join("")),
    replies(lines) {
      const chunks = times(lines / 500, (n) => [
        "@@",
        " }",
        `-  step(${n * 500 + 1});`,
        `+  changed(${n});`,
        `   step(${n * 500 + 2});`,
      ]);
      return [{ calls: [patch("*** Update File: big.js", ...chunks)] }];
    },
    done: (lines, { cwd }) => readFileSync(join(cwd, "big.js"), "utf8").split("changed(").length === lines / 500 + 1,
  },
  {
    title: "Stream a call's arguments, and write them as a file",
    sizes: [0.5, 5],
    unit: "MB",
    config: "model_context_window = 100000000",
    model: "unlisted",
    replies: (megabytes) => [
      {
        calls: [
          patch(
            "*** Add File: new.txt",
            times(megabytes * 20_000, (at) => `+${`line-${at}-`.padEnd(47, "x")}`),
          ),
        ],
      },
    ],
    done: (megabytes, { cwd }) => readFileSync(join(cwd, "new.txt")).length === megabytes * 20_000 * 48,
  },
  {
    title: "Start an MCP server, search its tools and call one",
    sizes: [200, 2000],
    unit: "tools",
    config: (count) =>
      `[mcp_servers.many]\ncommand = ${JSON.stringify(process.execPath)}\nargs = ${JSON.stringify([MCP_SERVER, JSON.stringify({ count })])}`,
    replies: () => [
      { calls: [{ toolSearch: { query: "topic77x" } }] },
      { calls: [{ namespace: "mcp__many", name: "report_77" }] },
    ],
    done: (_, { requests }) => lastResult(requests).includes("Wall time") && requests[1].raw.includes("report_77"),
  },
  {
    title: "Start a script that makes nested calls",
    sizes: [10, 100],
    unit: "calls",
    model: "gpt-6.2-sol",
    replies: (count) => [
      {
        calls: [
          {
            name: "exec",
            input: `let n = 0; while (n < ${count}) { await tools.update_plan({ plan: [] }); n++; } text("made " + n);`,
          },
        ],
      },
    ],
    done: (count, { requests }) => lastResult(requests).includes(`made ${count}`),
  },
  {
    title: "Run a command that prints",
    sizes: [20, 200],
    unit: "MB",
    replies: (megabytes) => [
      {
        calls: [
          {
            name: "exec_command",
            arguments: { cmd: `yes 'a line of output' | head -c ${megabytes}000000; echo $((6 * 7))` },
          },
        ],
      },
    ],
    done: (_, { requests }) => /exited with code 0.*42/.test(lastResult(requests)),
  },
  {
    title: "Stream a Markdown answer",
    sizes: [500, 5000],
    unit: "lines",
    faces: ["library", "cli", "terminal", "acp"],
    answer: (lines) => `${markdown(lines)}\n${LAST_WORD}`,
    replies: () => [],
    done: (lines, { stdout }) => stdout.includes(`Part ${lines - 10}`),
  },
];
