import { NO_USAGE, type TurnEvent } from "@windlass/protocol";
import { describe, expect, it } from "vitest";
import { DisplayReducer, shownReasoning } from "../../display/reducer.ts";
import { createStyle } from "../../text/color.ts";
import { Transcript } from "./transcript.ts";

const completed = { type: "turn.completed", text: "", usage: NO_USAGE } as const;
const error = { code: "connection", message: "Reset", retryable: true } as const;
const retry = { type: "retry", attempt: 1, maxAttempts: 5, delayMs: 1500, error } as const;
const delta = (text: string, index = 0) => ({ type: "text.delta", text, index }) as const;
const result = (callId: string, text = "", isError = false): TurnEvent => {
  return { type: "tool.completed", callId, name: "", content: [{ type: "text", text }], isError, durationMs: 1 };
};
const call = (callId: string, kind, subject: string, more = {}): TurnEvent => {
  return { type: "tool.started", callId, name: "", input: {}, description: { kind, subject }, ...more };
};
const started = (callId: string, cmd: string, parentCallId?: string): TurnEvent[] => [
  call(callId, "command", cmd, { parentCallId }),
  { type: "command.started", callId, commandId: 1, command: cmd, argv: [], cwd: "/" },
];

/** Draws a frame of ten rows after each event. */
function play(events: TurnEvent[], reasoning = shownReasoning({})) {
  const printed: string[] = [];
  const transcript = new Transcript(createStyle(false), (block) => printed.push(...block(60)));
  const reducer = new DisplayReducer(reasoning);
  let live: string[] = [];
  let tallest = 0;
  for (const event of events) {
    const update = reducer.reduce(event);
    if (update) transcript.show(update);
    live = transcript.render(60, 10);
    tallest = Math.max(tallest, live.length);
  }
  return { printed: printed.filter(Boolean), live: live.filter(Boolean), tallest, transcript };
}

describe("streamed text", () => {
  it("is shown once, whether the deltas held all of it, a part, none or something else", () => {
    for (const deltas of [[delta("Hello "), delta("there")], [delta("Hel")], [], [delta("Bye")]]) {
      const { printed, live } = play([...deltas, { type: "message", text: "Hello there" }, completed]);
      expect({ printed, live }).toEqual({ printed: ["• Hello there"], live: [] });
    }
  });

  it("is dropped on a retry, which says why", () => {
    const { printed, live, transcript } = play([delta("Half\n\nof it"), retry]);
    expect([...printed, ...live]).toEqual([]);
    expect(transcript.retryNotice(60)).toEqual(["  Retry 1/5 in 1.5 s: Reset"]);
    transcript.show({ ...delta("Again"), type: "delta", voice: "answer", key: "a" });
    expect(transcript.retryNotice(60)).toEqual([]);
  });

  it("is marked as void on a retry when it has scrolled away", () => {
    expect(play([delta("line\n\n".repeat(20)), retry]).printed.join("\n")).toContain("is void");
  });

  it.each(["", "```\n"])("keeps the live area small over 5,000 lines after %j, and prints each once", (start) => {
    const lines = Array.from({ length: 5000 }, (_, index) => `- item ${index}\n`);
    const message = { type: "message", text: start + lines.join("") } as const;
    const search = { type: "web_search", query: "items" } as const;
    const { printed, tallest } = play([delta(start), ...lines.map((line) => delta(line)), search, message, completed]);
    expect(tallest).toBe(10);
    expect(printed.slice(start ? 1 : 0, -1).map((row) => `${row.slice(2)}\n`)).toEqual(lines);
    expect(printed.at(-1)).toBe("• Searched the web items");
  });

  it("does not repeat a message that scrolled away before its response ended", () => {
    const long = "b\n\n".repeat(20);
    const messages = ["First", long].map((text) => ({ type: "message", text }) as const);
    const { printed } = play([delta("First"), delta(long, 1), ...messages, completed]);
    expect(printed).toEqual(["• First", "• b", ...Array(19).fill("  b")]);
  });

  it("stays when the turn fails, above the error and its hint", () => {
    const failed = { type: "turn.failed", error: { ...error, hint: "Try later." }, usage: NO_USAGE } as const;
    expect(play([delta("Half"), failed]).printed).toEqual(["• Half", "✗ Reset", "  Try later."]);
  });

  it("lists each cited source once", () => {
    const citation = { url: "https://a.test", title: "A" };
    const { printed } = play([{ type: "message", text: "So.", citations: [citation, citation] }]);
    expect(printed).toEqual(["• So.", "  [1] A", "      https://a.test"]);
  });

  it.each([
    [{}, ["gist"]],
    [{ show_raw_agent_reasoning: true }, ["gist", "inner"]],
    [{ show_raw_agent_reasoning: true, hide_agent_reasoning: true }, []],
  ])("shows the reasoning that %j asks for, streamed or not", (config, expected) => {
    const whole = { type: "reasoning", summary: "gist", raw: "inner" } as const;
    const deltas = (["summary", "raw"] as const).map(
      (kind) => ({ type: "reasoning.delta", kind, text: whole[kind], index: 0 }) as const,
    );
    for (const events of [[whole], [...deltas, whole]]) {
      expect(play([...events, completed], shownReasoning(config)).printed.map((row) => row.slice(2))).toEqual(expected);
    }
  });
});

describe("a tool call", () => {
  it("shows the end of a command's output while it runs, and then how it ended", () => {
    const text = Array.from({ length: 10_000 }, (_, index) => `${index}\n`).join("");
    const running = [...started("a", "seq"), { type: "command.output", callId: "a", commandId: 1, text } as const];
    const tail = ["  └ … 9,994 earlier lines (ctrl-o)", ...[4, 5, 6, 7, 8, 9].map((digit) => `    999${digit}`)];
    expect(play(running).live).toEqual(["• Running seq", ...tail]);
    const end = { type: "command.completed", callId: "a", commandId: 1, exitCode: 2, output: text } as const;
    expect(play([...running, end, result("a")]).printed).toEqual(["✗ Ran seq", ...tail, "    exit 2"]);
  });

  it("names the command that a call polls", () => {
    const poll = call("b", "wait", "", { description: { kind: "wait", subject: "", commandId: 1 } });
    const { printed } = play([...started("a", "serve"), result("a"), poll, result("b", "Chunk ID: 1")]);
    expect(printed).toEqual(["• Ran serve", "  └ still running", "• Waited for serve", "  └ still running"]);
  });

  it("draws a script's calls inside it", () => {
    const { printed } = play([
      call("s", "script", "await go()"),
      call("m", "other", 'docs.find {"q":1}', { parentCallId: "s" }),
      result("m", "found"),
      result("s", "done"),
    ]);
    expect(printed).toEqual(["• Script await go()", '  │ • Called docs.find {"q":1}', "  │   └ found", "  └ done"]);
  });

  it("shows why a patch failed", () => {
    const { printed } = play([call("p", "edit", "a.ts"), result("p", "No", true)]);
    expect(printed).toEqual(["✗ Could not edit a.ts", "  └ No"]);
  });
});

it("lets no control character from any event reach the terminal", () => {
  const bad = "a\x1b]0;x\x07\x9b\u202e";
  const { printed, live, transcript } = play([
    { type: "reasoning", summary: bad, raw: "" },
    { type: "message", text: bad, citations: [{ url: bad, title: bad }] },
    { type: "web_search", query: bad },
    { type: "warning", message: bad },
    { type: "turn.steered", text: bad },
    { type: "turn.failed", error: { ...error, message: bad, hint: bad }, usage: NO_USAGE },
    ...started("c", bad),
    { type: "command.output", callId: "c", commandId: 1, text: bad },
    { type: "tool.progress", callId: "c", text: bad },
    call("t", "other", bad),
    { type: "plan.updated", callId: "t", plan: [{ step: bad, status: "pending" }], explanation: bad },
    { type: "patch.started", callId: "t", changes: [], diff: `--- ${bad}\n+++ ${bad}\n@@ -0,0 +1 @@\n+${bad}` },
    result("t", bad),
    { ...retry, error: { ...error, message: bad } },
  ]);
  const text = [...printed, ...live, ...transcript.retryNotice(60)].join("");
  expect(text).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text.split("a\\x1b]0;x\\x07").length - 1).toBe(17);
});
