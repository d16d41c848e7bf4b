import type { RecordedRequest, ScriptedCall, ScriptedResponse } from "@windlass/sdk/testing";
import { SOURCE_FILE, TEST_FILE } from "./project.ts";

/** The only commands that the scripted model runs. */
export const COMMANDS = { test: `node ${TEST_FILE}`, read: `cat ${SOURCE_FILE}` } as const;

function command(cmd: string): ScriptedCall {
  return { name: "exec_command", arguments: { cmd, login: false, yield_time_ms: 30_000 } };
}

function fix(line: string): ScriptedCall {
  const fixed = line.replace(".sort()", ".sort((a, b) => a - b)");
  const patch = ["*** Begin Patch", `*** Update File: ${SOURCE_FILE}`, "@@", `-${line}`, `+${fixed}`, "*** End Patch"];
  return { name: "apply_patch", input: patch.join("\n") };
}

/** Each step reads the result of the one before, and gives nothing when that is not what it needs. */
const STEPS: readonly ((result: string) => ScriptedResponse | undefined)[] = [
  () => ({ text: "I'll run the tests to see what fails.", calls: [command(COMMANDS.test)] }),
  (result) => {
    const [, call, expected, actual] = /^FAIL +(.+) is (\S+), but got (\S+)$/m.exec(result) ?? [];
    const text = `${call} gives ${actual} instead of ${expected}. I'll read the code.`;
    return call ? { text, calls: [command(COMMANDS.read)] } : undefined;
  },
  (result) => {
    const line = result.split("\n").find((candidate) => candidate.includes(".sort()"));
    const reasoning = 'With no comparator, sort() compares as text, so "100" comes before "9".';
    return line ? { reasoning, text: "The numbers need a numeric sort.", calls: [fix(line)] } : undefined;
  },
  (result) => (result.includes("Success") ? { calls: [command(COMMANDS.test)] } : undefined),
  (result) => {
    const passed = result.match(/^ok /gm)?.length;
    const text = `Fixed: ${SOURCE_FILE} sorted numbers as text. All ${passed} tests pass now.`;
    return passed && result.includes("exited with code 0") ? { text } : undefined;
  },
];

/** What the scripted model says next, from the tool results in the request. */
export function nextResponse({ input }: RecordedRequest["body"]): ScriptedResponse {
  const results = input.filter((item) => item.type.endsWith("_call_output")).map((item) => String(item.output));
  const response = STEPS[results.length]?.(results.at(-1) ?? "");
  return response ?? { text: "That is not the result I expected, so I'll stop here." };
}
