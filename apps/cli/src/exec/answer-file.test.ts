import { execFile } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cliEnv, cliPath, runCli, tempRepo } from "@windlass/test-support/cli";
import { expect, it, onTestFinished } from "vitest";
import { serve } from "../cli.fixture.ts";

it.each([0o755, 0o555])("keeps the old answer when the new one has no room, in a folder of mode %o", async (mode) => {
  const { exec } = await serve(["x".repeat(20_000)]);
  const cwd = tempRepo({ "out/answer": "old" });
  chmodSync(join(cwd, "out"), mode);
  onTestFinished(() => chmodSync(join(cwd, "out"), 0o755));
  // A limit on the size of files fails a write halfway, as a full disk does.
  const args = ["-c", 'ulimit -f 8; exec "$@" </dev/null', "sh", process.execPath, cliPath, ...exec];
  const stderr = await new Promise((resolve) => {
    execFile("sh", [...args, "--ephemeral", "-o", "out/answer", "Go"], { cwd, env: cliEnv() }, (_, __, text) =>
      resolve(text),
    );
  });
  expect(stderr).toContain("The answer cannot be written to out/answer: EFBIG");
  expect(readFileSync(join(cwd, "out/answer"), "utf8")).toBe("old");
  expect(readdirSync(join(cwd, "out"))).toEqual(["answer"]);
});

it.each([0o755, 0o555])("writes through a link and keeps the file's mode, in a folder of mode %o", async (mode) => {
  const { exec } = await serve(["New"]);
  const cwd = tempRepo({ "out/answer": "the old answer" });
  symlinkSync("out/answer", join(cwd, "link"));
  chmodSync(join(cwd, "out/answer"), 0o660);
  chmodSync(join(cwd, "out"), mode);
  onTestFinished(() => chmodSync(join(cwd, "out"), 0o755));
  await runCli([...exec, "-o", "link", "Go"], { cwd });
  expect(readFileSync(join(cwd, "out/answer"), "utf8")).toBe("New");
  expect([statSync(join(cwd, "link")).mode & 0o777, lstatSync(join(cwd, "link")).isSymbolicLink()]).toEqual([
    0o660,
    true,
  ]);
});
