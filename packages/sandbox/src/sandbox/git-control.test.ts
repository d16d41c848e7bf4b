import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, it } from "vitest";
import { harmlessConfig } from "./git-control.ts";

it("keeps what git clone writes", () => {
  const text =
    '[core]\n\tbare = false\n[remote "origin"]\n\turl = https://example.com/r\n[branch "a/b"]\n\tremote = origin\n';
  expect(harmlessConfig(text, () => true)).toBe(text);
});

it("leaves nothing that Git reads as a program or another file, however it is written", () => {
  const piece = fc.constantFrom(
    ...[
      "[core]",
      "[CORE] fsmonitor = planted",
      '[remote "a"]',
      '[filter "a"]',
      "[include]",
      "[alias]",
      "[core.a]",
      '[user "\\"]',
    ],
    ...[
      "fsmonitor = planted",
      "hooksPath=planted",
      "path = planted",
      "name = planted",
      "url = ext::planted",
      "worktree = planted",
    ],
    ...["bare = false", "bare = \\", "# note \\", "bare = false\rpager = planted", "uploadpack = planted", ""],
  );
  const property = fc.property(
    fc.array(piece, { minLength: 6, maxLength: 30 }),
    fc.constantFrom("\n", "\r\n"),
    (lines, end) => {
      const input = harmlessConfig(lines.join(end), () => false);
      const { stdout } = spawnSync("git", ["config", "--file", "-", "--list"], { input, encoding: "utf8" });
      expect(stdout).not.toContain("planted");
      expect(harmlessConfig(input, () => false)).toBe(input);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
