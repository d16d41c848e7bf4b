import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import type { ApprovalRequest } from "@windlass/protocol";
import { checkSandbox } from "@windlass/sandbox";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { approving, setUp } from "./commands.fixture.ts";

const escalated = { sandbox_permissions: "require_escalated", justification: "It needs the home folder." };

function asking(approved: boolean) {
  const requests: ApprovalRequest[] = [];
  const requestApproval = async (request: ApprovalRequest) => {
    requests.push(request);
    return approved ? { approved } : { approved, reason: "There is no one to ask." };
  };
  return { requests, requestApproval };
}

it("runs an approved command outside the sandbox, with the filtered environment", async () => {
  const { run, root, cwd } = setUp({ mode: "read-only", env: { MY_API_KEY: "made-up", PLAIN: "kept" } });
  const user = asking(true);
  const { output } = await run("touch ~/made; env", escalated, user);
  expect(user.requests).toEqual([
    { kind: "command", command: "touch ~/made; env", cwd, reason: escalated.justification },
  ]);
  expect(existsSync(join(root, "home/made"))).toBe(true);
  expect(output).toContain("PLAIN=kept");
  expect(output).not.toContain("made-up");
});

it("tells the model of a refusal, which has events too", async () => {
  const { run, cwd } = setUp();
  const result = await run("touch made", escalated, asking(false));
  expect(result).toMatchObject({ isError: true, text: expect.stringContaining("There is no one to ask.") });
  expect(result.events).toMatchObject([{ type: "command.started" }, { type: "command.completed", exitCode: null }]);
  expect(existsSync(join(cwd, "made"))).toBe(false);
});

it("asks nothing under danger-full-access", async () => {
  expect((await setUp({ mode: "danger-full-access" }).run("echo ok", escalated)).output).toBe("ok\n");
});

it("asks again for what is typed into an approved command", async () => {
  const { run, write } = setUp();
  const { session_id } = await run("head -n 1", { ...escalated, tty: true, yield_time_ms: 1 }, approving);
  const user = asking(false);
  expect((await write(session_id, "refused\n", user)).text).toContain("Nothing was typed");
  expect(user.requests).toMatchObject([{ kind: "tool", input: { command: "head -n 1", chars: "refused\n" } }]);
  let last = await write(session_id, "allowed\n", approving);
  while (last.exit_code === undefined) last = await write(session_id, "");
  expect(last.events.at(-1)).toMatchObject({ output: "allowed\r\nallowed\r\n" });
});

describe.runIf(process.platform === "linux")("where bubblewrap cannot start", () => {
  function refusingHost() {
    const bin = tempDir({ bwrap: "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2\nexit 1\n" });
    chmodSync(join(bin, "bwrap"), 0o755);
    return setUp({ env: { PATH: `${bin}:${process.env.PATH}` } });
  }

  it("explains once, and runs a command only with approval", async () => {
    const { run, cwd } = refusingHost();
    const refused = await run("touch made");
    expect(refused.events).toMatchObject([
      { type: "warning", message: expect.stringMatching(/No permissions.*user namespaces/) },
      { type: "command.started" },
      { type: "command.completed", exitCode: null },
    ]);
    expect(refused.text).toContain("The sandbox cannot start");
    expect(existsSync(join(cwd, "made"))).toBe(false);

    const user = asking(true);
    const approved = await run("touch made", {}, user);
    expect(user.requests).toMatchObject([{ reason: expect.stringContaining("No sandbox") }]);
    expect(approved.events.map(({ type }) => type)).toEqual(["command.started", "command.completed"]);
    expect(existsSync(join(cwd, "made"))).toBe(true);
  });

  it("says so in a check", async () => {
    expect(await checkSandbox(refusingHost())).toEqual({
      available: false,
      reason: "The sandbox cannot start: bwrap: No permissions to create new namespace.",
      hint: expect.stringContaining("user namespaces"),
    });
  });
});

describeWith(["sandbox"], "where the sandbox starts", () => {
  it("says so in a check", async () => {
    expect(await checkSandbox(setUp())).toMatchObject({ available: true });
  });
});
