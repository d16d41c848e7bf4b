import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startScriptedServer } from "@windlass/responses-api/testing";
import { runCli, spawnCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { historyFault, seeded } from "./seeded.fixture.ts";

describeWith(["sandbox"], "the CLI under SIGKILL", () => {
  it("loses no finished step and reruns no call at 50 random moments, and every resume works", async () => {
    const pick = seeded(1);
    const [cwd, home] = [tempRepo(), tempDir()];
    const faults: string[] = [];
    let previous = "";
    let onRequest = () => {};
    let finish = false;
    await using server = await startScriptedServer(
      ({ body, history }, index) => {
        // A step is finished once a request has carried it, so every later request must start with it.
        const input = JSON.stringify(body.input).slice(0, -1);
        const fault = input.startsWith(previous) ? historyFault(history) : `request ${index} lost history`;
        if (fault) faults.push(fault);
        previous = input;
        onRequest();
        const cmd = `echo ${index} >> ran.txt; sleep 0.01`;
        return finish
          ? "Finished."
          : { text: "Next.", calls: [{ name: "exec_command", callId: `call_${index}`, arguments: { cmd } }] };
      },
      { record: false },
    );
    const exec = ["exec", "--json", "--base-url", server.baseUrl, "-m", "gpt-5.5", "-s", "workspace-write"];

    for (let kill = 0; kill < 50; kill++) {
      // Some runs get as far as a second request, so that commands finish however slow the machine is.
      let requestsLeft = kill % 5 === 0 ? 2 : 1;
      const requested = new Promise<void>((resolve) => {
        onRequest = () => void (--requestsLeft === 0 && resolve());
      });
      const cli = spawnCli([...exec, ...(kill > 0 ? ["resume", "--last"] : []), `Go on ${kill}`], { cwd, home });
      // Most kills fall among the steps; every fifth falls while the CLI starts and opens the rollout.
      if (kill % 5 !== 4) await Promise.race([requested, cli.done]);
      await sleep(pick(150));
      cli.child.kill("SIGKILL");
      expect(await cli.done).toMatchObject({ signal: "SIGKILL" });
    }
    finish = true;
    expect(await runCli([...exec, "resume", "--last", "Finish"], { cwd, home })).toMatchObject({ code: 0 });

    expect(faults).toEqual([]);
    expect(existsSync(join(cwd, "ran.txt"))).toBe(true);
    const ran = readFileSync(join(cwd, "ran.txt"), "utf8").trim().split("\n");
    expect(new Set(ran).size).toBe(ran.length);
    expect(ran.filter((index) => !previous.includes(`"call_${index}"`))).toEqual([]);
    expect(previous).toContain("outcome is unknown");
  }, 300_000);

  it("refuses a second process on a conversation that is open", async () => {
    await using server = await startScriptedServer([{ stopAfter: 1, ending: "hang" }, "Free again."]);
    const options = { cwd: tempRepo(), home: tempDir() };
    const exec = ["exec", "--base-url", server.baseUrl, "-m", "gpt-5.5"];
    const first = spawnCli([...exec, "Start"], options);
    await first.waitFor(() => server.requests.length === 1);
    const second = await runCli([...exec, "resume", "--last", "Too"], options);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`open in process ${first.child.pid}`) });
    first.child.kill("SIGKILL");
    await first.done;
    expect(await runCli([...exec, "resume", "--last", "Now"], options)).toMatchObject({
      code: 0,
      stdout: "Free again.\n",
    });
  });
});
