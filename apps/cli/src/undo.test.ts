import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { runs, serve } from "./cli.fixture.ts";

describeWith(["sandbox"], "windlass undo", () => {
  it("takes back the folder's last turn, leaves a later edit, and can be taken back", async () => {
    const { exec } = await serve([runs("echo model | tee a b"), "Done"]);
    const options = { cwd: tempRepo({ a: "old\n", b: "old\n" }), home: tempDir() };
    const texts = () => ["a", "b"].map((name) => readFileSync(join(options.cwd, name), "utf8").trim());
    expect(await runCli(["undo"], options)).toMatchObject({ code: 1, stdout: expect.stringContaining("no turn") });
    await runCli([...exec, "-s", "workspace-write", "Go"], options);
    writeFileSync(join(options.cwd, "b"), "mine\n");
    expect(await runCli(["undo"], options)).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^Restored a\nLeft b: /),
    });
    expect(texts()).toEqual(["old", "mine"]);
    const { code, stdout } = await runCli(["undo", "--redo", "--json"], options);
    expect([code, JSON.parse(stdout).restored, texts()]).toEqual([0, [join(options.cwd, "a")], ["model", "mine"]]);
  });
});
