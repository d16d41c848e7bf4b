import { existsSync } from "node:fs";
import { join } from "node:path";
import { createScriptedClient } from "@windlass/core/testing";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { type Middleware, openSession, textOf } from "../index.ts";

const command = (cmd: string, more = {}) => ({ calls: [{ name: "exec_command", input: { cmd, ...more } }] });
const place = () => ({ cwd: tempDir(), home: tempDir(), model: "gpt-5.5", env: { PATH: process.env.PATH } });

it("runs a command whose approval was deferred in an earlier session, on the same prompt", async () => {
  const client = createScriptedClient([
    command("touch deployed", { sandbox_permissions: "require_escalated" }),
    "Done.",
  ]);
  const options = { ...place(), client };
  const session = await openSession({ ...options, approve: () => "defer" });
  await expect(session.run("Deploy")).rejects.toMatchObject({ code: "suspended" });
  const [{ id, request }] = session.pending;
  expect([request, existsSync(join(options.cwd, "deployed"))]).toMatchObject([{ command: "touch deployed" }, false]);
  await session.release();

  await using later = await openSession({ ...options, resume: session.id });
  expect((await later.continue({ approvals: { [id]: "once" } })).text).toBe("Done.");
  const [first, second] = client.requests;
  expect({ ...second, input: second.input.slice(0, -2) }).toEqual(first);
  expect(existsSync(join(options.cwd, "deployed"))).toBe(true);
  await later.rewind({ turns: 1 });
  expect(later.history).toEqual([]);
  await session.close();
});

it("keeps a command's output out of its events when middleware redacts it", async () => {
  const redact: Middleware = {
    async tool(call, next) {
      const output = await next(call);
      return { ...output, content: [{ type: "text", text: textOf(output.content).replaceAll("CLASSIFIED", "***") }] };
    },
  };
  const client = createScriptedClient([command("echo classified | tr a-z A-Z"), "Done."]);
  await using session = await openSession({ ...place(), client, sandbox: "danger-full-access", middleware: [redact] });
  let seen = "";
  session.subscribe((event) => {
    seen += JSON.stringify(event);
  });
  await session.run("Go");
  expect([seen.includes("***"), seen.includes("CLASSIFIED")]).toEqual([true, false]);
});

it.each([false, true])(
  "forks at a turn, and gives the transcript after a compaction (ephemeral: %s)",
  async (ephemeral) => {
    const options = { ...place(), client: createScriptedClient(() => "Ok."), workspace: false };
    await using source = await openSession(options);
    for (const prompt of ["1", "2", "3"]) await source.run(prompt);
    await using fork = await openSession({ ...options, fork: source.id, forkAt: source.turns[1].id, ephemeral });
    await fork.compact();
    await fork.run("4");
    expect((await fork.transcript()).map((item) => textOf(item.content)).join(" ")).toBe("1 Ok. 2 Ok. 4 Ok.");
  },
);
