import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { runCli } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { itemsOf, runs, serve } from "../cli.fixture.ts";

/** Runs one command in a repository that has another project beside it. */
async function runCommand(cmd: string, args: string[] = [], env = {}) {
  const cwd = join(tempDir({ "project/a": "", "other/notes": "theirs\n", "other/.env": "made-up" }), "project");
  execFileSync("git", ["init", "-q"], { cwd });
  const { exec, server } = await serve([runs(cmd), "Done"]);
  const result = await runCli([...exec, "--json", "-s", "workspace-write", ...args, "Go"], { cwd, env });
  return { ...result, command: itemsOf(result, "command_execution")[0], told: server.requests[1]?.raw };
}

describeWith(["sandbox"], "the sandbox", () => {
  it("hides another project and tells the model so, until settings open it", async () => {
    const hidden = await runCommand("cat ../other/notes");
    expect(hidden.command.aggregated_output).not.toContain("theirs");
    expect(JSON.parse(hidden.told).input.at(-1).output).toMatch(
      /other\/notes is outside the workspace.*request_access/,
    );
    const opened = await runCommand("cat ../other/notes ../other/.env 2>/dev/null", [
      "-c",
      'sandbox_read.allow=["../other"]',
    ]);
    expect(opened.command.aggregated_output).toBe("theirs\n");
  });

  it("commits with --add-dir .git", async () => {
    const cmd = "git add a && git -c user.name=T -c user.email=t@example.com commit -qm A && ! git config core.pager x";
    expect((await runCommand(cmd, ["--add-dir", ".git"])).command.exit_code).toBe(0);
  });

  it("tells the model the allowed hosts, and refuses a malformed one at once", async () => {
    const listed = await runCommand("true", ["-c", 'sandbox_network.allow=["*.example.test"]']);
    expect(listed.told).toContain("no network except to *.example.test");
    const malformed = await runCommand("true", ["-c", 'sandbox_network.allow=["https://example.test"]']);
    expect([malformed.code !== 0, malformed.told]).toEqual([true, undefined]);
    expect(malformed.stdout + malformed.stderr).toContain("is not written like example.com");
  });

  it("runs without HOME", async () => {
    expect((await runCommand("echo ran", [], { HOME: undefined })).command.aggregated_output).toBe("ran\n");
  });
});
