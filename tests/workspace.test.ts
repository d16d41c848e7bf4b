import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Script, startScriptedServer } from "@windlass/responses-api/testing";
import { type CliOptions, runCli, tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";

const KEY = "sk-test-0123456789abcdef";

/** Runs `windlass exec` on the built-in provider, with a scripted server behind it. */
async function exec(model: string, replies: Script, { cwd, env }: CliOptions) {
  const server = await startScriptedServer(replies);
  onTestFinished(() => server.close());
  const home = tempDir({ "config.toml": `openai_base_url = "${server.baseUrl}"` });
  return runCli(["exec", "-s", "danger-full-access", "-m", model, "Go"], {
    cwd,
    home,
    env: { OPENAI_API_KEY: KEY, ...env },
  });
}

it("undoes a patch of 1,500 files that SIGKILL cut short, and says so", async () => {
  const names = Array.from({ length: 1500 }, (_, n) => `f${n}`);
  const cwd = tempRepo(Object.fromEntries(names.map((name) => [name, "old\n"])));
  const operations = names.map(
    (name, n) => `*** Update File: ${name}\n${n % 2 ? `*** Move to: to/${name}\n` : ""}-old\n+new\n`,
  );
  const input = `*** Begin Patch\n${operations.join("")}*** End Patch`;
  const killer = `const fs = require("fs"), { renameSync } = fs;
    fs.renameSync = (from, to) => to.endsWith("/f700") ? process.kill(process.pid, "SIGKILL") : renameSync(from, to);`;
  const env = { NODE_OPTIONS: `--require ${join(tempDir({ "kill.cjs": killer }), "kill.cjs")}` };
  expect((await exec("gpt-5.5", [{ calls: [{ name: "apply_patch", input }] }], { cwd, env })).signal).toBe("SIGKILL");
  expect(readFileSync(join(cwd, "f0"), "utf8")).toBe("new\n");

  expect((await exec("gpt-5.5", ["Hello."], { cwd })).stderr).toContain("was interrupted. It has now been undone.");
  expect(readdirSync(cwd).sort()).toEqual([".git", ...names].sort());
  expect(new Set(names.map((name) => readFileSync(join(cwd, name), "utf8")))).toEqual(new Set(["old\n"]));
});

it("lets a script rewrite a long file that holds a key, and loses nothing", async () => {
  const text = `${KEY}\n${Array.from({ length: 5000 }, (_, n) => `line number ${n}\n`).join("")}`;
  const cwd = tempRepo({ long: text });
  const input = `
    const { output } = await tools.exec_command({ cmd: "cat long" });
    const lines = output.replace("number 7\\n", "seven\\n").trimEnd().split("\\n").map((line) => "+" + line);
    await tools.apply_patch(["*** Begin Patch", "*** Delete File: long", "*** Add File: long", ...lines, "*** End Patch"].join("\\n"));`;
  const { code, stdout, stderr } = await exec("gpt-6.2-sol", [{ calls: [{ name: "exec", input }] }, "Done."], { cwd });
  expect([code, (stdout + stderr).includes(KEY)]).toEqual([0, false]);
  expect(readFileSync(join(cwd, "long"), "utf8")).toBe(text.replace("number 7\n", "seven\n"));
});
