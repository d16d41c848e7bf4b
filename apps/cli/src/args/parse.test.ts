import { isWindlassError } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createStyle } from "../text/color.ts";
import { COMMANDS } from "./commands.ts";
import { FLAGS, REFUSED_FLAGS } from "./flags.ts";
import { helpText } from "./help.ts";
import { parseInvocation } from "./parse.ts";

const parse = (line) => parseInvocation(Array.isArray(line) ? line : line.split(" ").filter(Boolean));

function complaint(line) {
  try {
    return `accepted: ${JSON.stringify(parse(line))}`;
  } catch (error) {
    return `${error.message} ${error.hint}`;
  }
}

describe("parseInvocation", () => {
  it.each([
    ["", { command: "" }],
    ["hello", { command: "", prompt: "hello" }],
    [["exec resume"], { command: "", prompt: "exec resume" }],
    ["constructor", { command: "", prompt: "constructor" }],
    ["-- exce", { command: "", prompt: "exce" }],
    ["resume", { command: "resume", conversation: undefined }],
    ["exec -", { command: "exec", prompt: "-" }],
    ["exec -- resume", { command: "exec", prompt: "resume" }],
    ["exec -- --json", { prompt: "--json", flags: {} }],
    ["-c a=1 exec -c b=2 --config=c=3 x", { command: "exec", flags: { config: ["a=1", "b=2", "c=3"] } }],
    ["exec -mone -m=two x", { flags: { model: "two" } }],
    ["exec --experimental-json --dangerously-bypass-approvals-and-sandbox", { flags: { json: true, yolo: true } }],
    ["exec -i a.png b.png -- look", { prompt: "look", flags: { image: ["a.png", "b.png"] } }],
    ["exec --image=a.png look", { prompt: "look", flags: { image: ["a.png"] } }],
    ["e --json look", { command: "exec", prompt: "look" }],
    ["exec help resume", { command: "exec resume", flags: { help: true } }],
    ["exec -- help", { command: "exec", prompt: "help" }],
    ["exec look -i a.png --json -i b.png", { prompt: "look", flags: { image: ["a.png", "b.png"] } }],
    ["exec -s read-only resume ID --image a.png", { command: "exec resume", conversation: "ID", prompt: undefined }],
    ["exec resume --last --all next", { conversation: { last: true, all: true }, prompt: "next" }],
    ["exec fork ID next -C /x", { command: "exec fork", conversation: "ID", prompt: "next", flags: { cd: "/x" } }],
    ["exec --timeout 90 --max-tokens 100,000", { flags: { timeout: 90_000, "max-tokens": 100_000 } }],
    ["exec --max-cost $.50", { flags: { "max-cost": 0.5 } }],
    ["exec --timeout 1.5m", { flags: { timeout: 90_000 } }],
    ["exec --thread-source sdk --ignore-rules --dangerously-bypass-hook-trust x", { prompt: "x" }],
    ["models explain a/b --json", { command: "models explain", name: "a/b" }],
    ["mcp", { command: "mcp list" }],
    ["help exec resume", { command: "exec resume", flags: { help: true } }],
    ["models explain -h", { command: "models explain", flags: { help: true } }],
  ])("understands %j", (line, expected) => {
    expect(parse(line)).toMatchObject(expected);
  });

  it.each([
    ["exce x", 'Did you mean "exec"?'],
    ["docter", 'Did you mean "doctor"?'],
    ["exec resum --last", 'Did you mean "resume"?'],
    ["models explian x", 'Did you mean "explain"?'],
    ["mcp add x", "The mcp commands are"],
    ["exec --sandbx read-only", 'Did you mean "--sandbox"?'],
    ["exec --skip-git", 'Did you mean "--skip-git-repo-check"?'],
    ["exec --toString", "There is no flag --toString"],
    ["exec -s readonly", 'Did you mean "read-only"?'],
    ["exec -m", "-m needs a value"],
    ["exec -m --json", "-m needs a value"],
    ["exec --cd= x", "--cd needs a value"],
    ["exec --json=false", "--json takes no value"],
    ["exec --max-steps 0", "whole number above zero"],
    ["exec --max-steps -3", "whole number above zero"],
    ["exec --max-tokens 1,5", "whole number above zero"],
    ["exec --timeout soon", "such as 90s"],
    ["exec --timeout 1000h", "up to 24 days"],
    ["exec fix the test", "put it in quotes"],
    [["exec", "- fix this"], "Put -- before a prompt"],
    ["exec resume", "--last"],
    ["models explain", "slug is missing"],
    ["exec --last x", "a flag of windlass exec resume"],
    ["--json x", "a flag of windlass exec"],
    ["exec --deltas x", "needs --json"],
    ["exec --yolo -s read-only x", "Give only one"],
    ["exec --oss --base-url http://x x", "cannot be used together"],
    ["review", "does not say what to review"],
    ["review --base main --commit abc", "cannot be used together"],
    ...Object.keys(REFUSED_FLAGS).map((flag) => [`exec ${flag} x`, `${flag} is not supported`]),
  ])("refuses %j", (line, words) => {
    expect(complaint(line)).toContain(words);
  });

  it("understands or explains any command line", () => {
    const known = [...Object.keys(FLAGS).map((flag) => `--${flag}`), "exec", "resume", "models", "explain", "--", "-"];
    fc.assert(
      fc.property(fc.array(fc.oneof(fc.constantFrom(...known), fc.string()), { maxLength: 6 }), (args) => {
        try {
          return parseInvocation(args).command in COMMANDS;
        } catch (error) {
          return isWindlassError(error);
        }
      }),
      { numRuns: 1000 },
    );
  });
});

describe("help", () => {
  it("fits 100 columns", () => {
    const lines = Object.keys(COMMANDS).flatMap((name) => helpText(name, createStyle(false)).split("\n"));
    expect(lines.filter((line) => line.length > 100)).toEqual([]);
  });
});
