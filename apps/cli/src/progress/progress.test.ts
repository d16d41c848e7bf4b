import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createStyle } from "../text/color.ts";
import { createProgress } from "./progress.ts";

function shown(events) {
  let text = "";
  const write = (piece) => {
    text += piece;
  };
  const progress = createProgress({ write, style: createStyle(false) }, { cwd: "/work", reasoning: ["summary"] });
  const host = { type: "tool.started", description: { kind: "command", subject: "" } };
  for (const event of [host, ...events]) progress.event({ callId: "host", ...event });
  progress.end();
  return text.trim();
}

const delta = (text) => ({ type: "text.delta", index: 0, text });
const started = (commandId, command) => ({ type: "command.started", commandId, command });
const output = (commandId, text) => ({ type: "command.output", commandId, text });
const exited = (commandId, exitCode, output = "") => ({ type: "command.completed", commandId, exitCode, output });

describe("progress", () => {
  it("shows a message once, whether or not it was streamed", () => {
    const message = { type: "message", text: "One\ntwo" };
    expect(shown([delta("One\nt"), delta("wo"), message, { type: "step.completed" }, message])).toBe(
      "• One\n  two\n\n• One\n  two",
    );
  });

  it("shows the same however the text is cut", () => {
    const pieces = fc.array(fc.string({ unit: fc.constantFrom(..."ab \r\n\x1b") }));
    fc.assert(fc.property(pieces, (texts) => shown(texts.map(delta)) === shown([delta(texts.join(""))])));
  });

  it("labels the output of commands that run at once", () => {
    const events = [
      started(1, "make"),
      started(2, "ls"),
      output(2, "a\r\n"),
      output(1, "b"),
      exited(1, 2),
      exited(2, 0),
    ];
    expect(shown(events)).toBe(
      "$ make\n\n$ ls\n  │ a\n\n$ make (continued)\n  │ b\n  ✗ exit 2\n\n$ ls (continued)\n  ✓ exit 0",
    );
  });

  it("shows the start and the end of long output", () => {
    const all = `first\n${"filler\n".repeat(100_000)}last\n`;
    const text = shown([started(1, "yes"), output(1, all), exited(1, 0, all)]);
    expect(text).toMatch(/^\$ yes\n {2}│ first\n.*⋮ \(output left out\).*│ last\n {2}✓ exit 0$/s);
    expect(text.length).toBeLessThan(40_000);
  });

  it("counts the lines that it leaves out", () => {
    const call = { type: "tool.started", description: { kind: "script", subject: "a\n".repeat(15) } };
    expect(shown([call])).toBe(`→ script a\n${"  a\n".repeat(11)}  ⋮ (3 more lines)`);
  });

  it("shows a patch, a plan and a tool that failed", () => {
    const events = [
      {
        type: "patch.started",
        changes: [{ kind: "update", path: "/work/a" }],
        diff: "--- a\n+++ a\n@@ -1 +1 @@\n-x\n+y\n",
      },
      { type: "plan.updated", plan: [{ step: "Test", status: "in_progress" }] },
      { type: "tool.started", callId: "c", description: { kind: "other", subject: "look" } },
      { type: "tool.completed", callId: "c", name: "look", isError: true, content: [{ type: "text", text: "Dark." }] },
    ];
    expect(shown(events)).toBe(
      "± edit a\n  │ @@ -1 +1 @@\n  │ -x\n  │ +y\n\n≡ plan\n  [>] Test\n\n→ call look\n  │ Dark.\n  ✗ failed",
    );
  });
});
