import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";

const OUTPUTS = {
  "approvals.mjs": ["NOTES.md: once", "deploy.sh: deny", "Files: NOTES.md"],
  "custom-client.mjs": ["shouter: HAUL AWAY"],
  "custom-tool.mjs": [
    'issue({"id":42})',
    '  -> {"title":"Tabs are counted as one column","open":true}',
    "Issue 42 is open, and is about the width of tabs.",
  ],
  "executor.mjs": ["The other process printed: Bonjour", "Its AGENTS.md said: Greet in French."],
  "models-manager-alone.mjs": [
    "gpt-5.5: exact match, 272000 tokens, compacts at 244800",
    "openai/gpt-5.5-2026-04-23: namespace match, 272000 tokens, compacts at 244800",
    "qwen3:8b: fallback match, 32768 tokens, compacts at 29491",
  ],
  "replay.mjs": [
    "The replay matches.",
    expect.stringMatching(/^replay_mismatch: Request 2 departs/),
    expect.stringMatching(/recorded: .*: 3"$/),
    expect.stringMatching(/now: .*: 4"$/),
  ],
  "responses-api-alone.mjs": [
    "Retry 1 after server_error",
    "A winch with a horizontal drum.",
    expect.stringMatching(/^[1-9]\d* output tokens$/),
  ],
  "subagent.mjs": ["The researcher said: No file mentions tabs.", "Tabs are not handled anywhere."],
  "structured-output.mjs": ["high: crash, startup (after 2 steps)"],
};

const examples = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".mjs"));

it.each(examples)("%s runs on the built packages, with no key, and leaves no file", async (name) => {
  const empty = tempDir();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, [join(import.meta.dirname, name)], {
    cwd: empty,
    env: { HOME: empty, TMPDIR: empty },
  });
  expect({ stdout: stdout.trimEnd().split("\n"), stderr }).toEqual({ stdout: OUTPUTS[name], stderr: "" });
  expect(readdirSync(empty)).toEqual([]);
  expect(readFileSync(join(import.meta.dirname, "README.md"), "utf8")).toContain(`(${name})`);
});
