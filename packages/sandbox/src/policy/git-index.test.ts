import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseIndex } from "./git-index.ts";

const folder = fc.oneof(
  fc.constantFrom("a", "é", "b c"),
  fc.nat(200).map((length) => "x".repeat(length + 1)),
);
const file = fc.constantFrom(".env", ".env.test", "main.c", "not.env");
const paths = fc.uniqueArray(
  fc.tuple(fc.array(folder, { maxLength: 3 }), file).map((parts) => parts.flat().join("/")),
  { minLength: 1 },
);

it.each(["sha1", "sha256"] as const)(
  "finds the .env files and submodules that Git has put in a %s index",
  (algorithm) => {
    const cwd = tempDir();
    const git = (args: string[], input = "") =>
      execFileSync("git", args, { cwd, input, env: { PATH: process.env.PATH } });
    git(["init", "-q", `--object-format=${algorithm}`]);
    const idOf = (at: number) => String(at + 1).padStart(algorithm === "sha1" ? 40 : 64, "a");
    const property = fc.property(paths, fc.constantFrom("3", "4"), fc.nat(), (names, version, cut) => {
      rmSync(join(cwd, ".git/index"), { force: true });
      const rows = [...names.map((name, at) => `100644 ${idOf(at)}\t${name}\n`), `160000 ${idOf(0)}\tsub\n`];
      git(["update-index", "--index-version", version, "--index-info"], rows.join(""));
      git(["update-index", "--skip-worktree", names[0]]);
      const bytes = readFileSync(join(cwd, ".git/index"));
      const { envFiles, submodules } = parseIndex(bytes, algorithm);
      const expected = names.flatMap((name, at) => (/(^|\/)\.env/.test(name) ? [[name, idOf(at)]] : []));
      expect([...envFiles].map(([name, { id }]) => [name, id]).sort()).toEqual(expected.sort());
      expect(submodules).toEqual(["sub"]);
      for (const name of parseIndex(bytes.subarray(0, cut % bytes.length), algorithm).envFiles.keys())
        expect(names).toContain(name);
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
  },
);
