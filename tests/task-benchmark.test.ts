import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startScriptedServer } from "@windlass/responses-api/testing";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";

const bench = (file: string) => fileURLToPath(new URL(`../bench/tasks/${file}`, import.meta.url));

describeWith(["sandbox", "prlimit", "python3"], "the task benchmark", () => {
  it("has tasks that fail as given and pass once fixed", async () => {
    const { PROJECTS } = await import(bench("projects.mjs"));
    const { passes, writeFiles } = await import(bench("repository.mjs"));
    for (const task of PROJECTS) {
      const cwd = tempDir(task.files);
      const before = await passes(cwd, task);
      writeFiles(cwd, task.fixed);
      expect([task.id, before, await passes(cwd, task)]).toEqual([task.id, false, true]);
    }
  });

  it("grades by the restored tests, and holds an agent to its limits", async () => {
    const run = (cmd: string) => ({ calls: [{ name: "exec_command", arguments: { cmd } }] });
    await using server = await startScriptedServer(({ raw, history }) => {
      if (!raw.includes("default port")) return run(`echo 'console.log("ok")' > test.js; false`);
      return history.at(-1)?.type === "result" ? "Done." : run("sed -i.old s/3000/8080/ src/config.js");
    });
    const out = tempDir();
    const flags = `-m local --agents windlass --only default-port,slug --max-steps 3 --temperature 0 --out ${out}`;
    const args = [bench("run.mjs"), "--base-url", server.baseUrl, ...flags.split(" ")];
    const env = { PATH: process.env.PATH, WINDLASS_API_KEY: "made-up-key-0123456789" };
    const { stdout } = await promisify(execFile)(process.execPath, args, { env });
    const read = (path: string) => readFileSync(join(out, "windlass", path), "utf8");
    expect(stdout).toContain("| windlass | 1 of 2 | 9% to 91% |");
    expect(JSON.parse(read("slug/result.json"))).toMatchObject({
      solved: false,
      steps: 3,
      failures: { "command failed": 2, "repeated call": 2, "step limit": 1 },
    });
    expect(server.requests.at(-1)).toMatchObject({
      body: { temperature: 0, max_output_tokens: 4096 },
      headers: { authorization: `Bearer ${env.WINDLASS_API_KEY}` },
    });
    expect(read("default-port/recording.jsonl") + read("slug/exchanges.jsonl")).not.toContain(env.WINDLASS_API_KEY);
  });
});
