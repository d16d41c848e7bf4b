import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { patchOf } from "../patch/tree.fixture.ts";
import { openWorkspace } from "./workspace.fixture.ts";

const names = ({ tools }) => tools.map((tool) => tool.spec.name);

it("offers five tools, and the same ones on each turn", async () => {
  const { start } = openWorkspace();
  const [first, second] = [await start(), await start()];
  expect(names(first)).toEqual(["exec_command", "write_stdin", "apply_patch", "view_image", "update_plan"]);
  for (const [at, tool] of first.tools.entries()) expect(second.tools[at]).toBe(tool);
  expect(first.tools[2]).toMatchObject({ exclusive: true, spec: { kind: "freeform", grammar: { syntax: "lark" } } });
  expect(first.tools[3].requires).toBe("image");
  expect(second.context).toEqual(first.context);
  expect(first.context.map(({ key, role }) => `${key} ${role}`)).toEqual(["permissions developer", "environment user"]);
});

it("shares definitions between sessions, but not folders", async () => {
  const [one, two] = [openWorkspace(), openWorkspace()];
  const [{ tools }, other] = [await one.start(), await two.start()];
  for (const at of [2, 3, 4]) expect(other.tools[at].spec).toBe(tools[at].spec);
  await Promise.all([one, two].map(({ call, cwd }) => call("apply_patch", patchOf("*** Add File: a", `+${cwd}`))));
  for (const { cwd } of [one, two]) expect(readFileSync(join(cwd, "a"), "utf8")).toBe(`${cwd}\n`);
});

it("is read-only until the sandbox is changed", async () => {
  const { workspace, call, start } = openWorkspace({}, { sandbox: undefined });
  const patch = patchOf("*** Add File: a");
  expect((await call("apply_patch", patch)).text).toContain("the sandbox is read-only");
  expect(() => workspace.setSandbox("all")).toThrow("danger-full-access");
  expect((await start()).text.permissions).toContain("read-only");
  workspace.setSandbox("workspace-write");
  expect((await call("apply_patch", patch)).text).toContain("Success.");
  expect((await start()).text.permissions).not.toContain("read-only");
});

it("reports a plan, unless that tool is turned off", async () => {
  const { call } = openWorkspace();
  const plan = [{ step: "Fix it", status: "in_progress" }];
  expect(await call("update_plan", { plan, explanation: "First try" })).toMatchObject({
    text: "Plan updated",
    events: [{ type: "plan.updated", plan, explanation: "First try" }],
  });
  const invalid = await call("update_plan", { plan: [{ step: "Fix it", status: "soon" }] });
  expect(invalid).toMatchObject({ isError: true, events: [], text: expect.stringContaining("plan[0].status") });
  expect(names(await openWorkspace({}, { planTool: false }).start())).not.toContain("update_plan");
});
