import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCli } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";

const cached = (home) =>
  readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".bin"))
    .map((path) => join(home, path));
const help = async (home, flags = [], env = {}) => (await runCli(["exec", "--help", ...flags], { home, env })).stdout;

it("keeps compiled code in private files, which a later run uses as they are", async () => {
  const home = tempDir();
  const first = await help(home);
  const stamps = () => cached(home).map((path) => statSync(path).mtimeMs);
  const before = stamps();
  expect(new Set(cached(home).map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600]));
  expect(await help(home)).toBe(first);
  expect(stamps()).toEqual(before);
});

it("never runs damaged code, and replaces it", async () => {
  const home = tempDir();
  const first = await help(home);
  const [path] = cached(home).sort((a, b) => statSync(b).size - statSync(a).size);
  const bytes = readFileSync(path);
  const damaged = bytes.fill(0xff, bytes.length >> 1);
  writeFileSync(path, damaged);
  expect(await help(home)).toBe(first);
  expect(readFileSync(path).equals(damaged)).toBe(false);
});

it("runs where the cache cannot be written", async () => {
  expect(await help(tempDir({ cache: "a file" }))).toContain("Usage");
});

it.each([
  [["--ephemeral"], {}],
  [[], { NODE_DISABLE_COMPILE_CACHE: "1" }],
])("writes nothing with %j and %j", async (flags, env) => {
  const home = tempDir();
  expect(await help(home, flags, env)).toContain("Usage");
  expect(readdirSync(home)).toEqual([]);
});
