import { ProcessTerminal, StdinBuffer } from "@earendil-works/pi-tui";
import { describe, expect, it } from "vitest";
import { createStyle } from "../../text/color.ts";
import { parseCommand } from "../commands/commands.ts";
import { Outbox } from "../outbox.ts";
import { Screen } from "../terminal/screen.ts";
import { Composer } from "./composer.ts";
import { ConsentGuard, QUIET_MS } from "./consent-guard.ts";
import { guardPaste } from "./paste.ts";

const paste = (text: string) => `\x1b[200~${text}\x1b[201~`;

/** Each argument is one read from the terminal. */
function typeIn(...reads: string[]) {
  const composer = new Composer(new Screen(new ProcessTerminal(), () => []), createStyle(false));
  const sent: string[] = [];
  composer.onSubmit = (text) => sent.push(text);
  const keys: string[] = [];
  const buffer = new StdinBuffer().on("data", (key) => keys.push(key)).on("paste", (text) => keys.push(paste(text)));
  for (const read of reads) {
    buffer.process(read);
    for (const key of guardPaste(keys.splice(0))) composer.handleInput(key);
  }
  return { sent, composer };
}

describe("the composer", () => {
  it.each([
    ["a marked paste", paste("a\r\nb\r"), "a\nb\n"],
    ["an unmarked paste", "a\rb\r", "a\nb\n"],
    ["a paste with its own end mark", paste("a\x1b[201~b\r"), "ab\n"],
    ["a paste with escape codes", paste("\x1b[31ma\x03\x9b"), "\\x1b[31ma\\x03\\x9b"],
  ])("takes %s as text and sends nothing", (_name, read, text) => {
    const { sent, composer } = typeIn(read);
    expect({ sent, text: composer.text }).toEqual({ sent: [], text });
  });

  it("sends pasted tabs, Chinese and emoji as they were, in a short paste or a long one", () => {
    for (const lines of [1, 50]) {
      const text = `all:${"\n\techo 你好 👩‍👩‍👧".repeat(lines)}`;
      expect(typeIn(paste(text), "\r").sent).toEqual([text]);
    }
  });

  it("sends typed lines on Enter, and recalls them", () => {
    const { sent, composer } = typeIn("one", "\n", "two 🎉\r", "\x1b[A");
    expect(sent).toEqual(["one\ntwo 🎉"]);
    expect(composer.text).toBe("one\ntwo 🎉");
  });

  it("puts unsent texts back ahead of the draft", () => {
    const { composer } = typeIn("draft");
    composer.restore(["a\tb", "c"]);
    expect(composer.text).toBe("a\tb\nc\ndraft");
  });
});

describe("the consent guard", () => {
  it("takes no Enter before the question has been on the screen, with no typing, for a while", () => {
    const guard = new ConsentGuard();
    expect(guard.route("\r", 5000, false)).toBe("composer");
    guard.shown(6000);
    for (let now = 6000; now < 9000; now += QUIET_MS - 1) expect(guard.route("\r", now, false)).toBe("composer");
    expect(guard.route("\r", 9000 + QUIET_MS, false)).toBe("question");
  });

  it("leaves Enter to a draft until the user moves in the list", () => {
    const guard = new ConsentGuard();
    guard.shown(0);
    const keys = ["y", "\r", "\x1b[B", "\r"];
    const routes = keys.map((key, index) => guard.route(key, (index + 1) * 5000, true));
    expect(routes).toEqual(["composer", "composer", "question", "question"]);
  });
});

it("makes the next prompts of what a turn refused or never took", async () => {
  const outbox = new Outbox();
  for (const text of ["taken", "missed"]) outbox.send(text, { steer: () => true });
  outbox.send("late", { steer: () => false });
  outbox.steered();
  expect([await outbox.next(), await outbox.next(), outbox.texts]).toEqual(["missed", "late", []]);
});

it("tells commands from prompts that start with a slash", () => {
  expect(parseCommand("/model gpt-5.5 high")).toMatchObject({ command: { name: "model" }, args: ["gpt-5.5", "high"] });
  expect(parseCommand("/modle")).toEqual({ mistake: "There is no command /modle. Did you mean /model?" });
  for (const prompt of ["/usr/bin/env", "/tmp is full", "/new is broken"]) expect(parseCommand(prompt)).toBeUndefined();
});
