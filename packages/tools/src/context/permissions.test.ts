import { testModel } from "@windlass/test-support/model";
import { expect, it } from "vitest";
import { openWorkspace } from "../workspace/workspace.fixture.ts";

const model_messages = {
  permissions: { workspace_write: "Write; network {{ network_access }}; {{ other }}.", read_only: "" },
  approvals: { on_request: "Ask with exec_command.", never: "" },
};

it("mentions escalation only when the command tool offers it", async () => {
  const { start } = openWorkspace();
  for (const approvalPolicy of ["on-request", "never"]) {
    const { text, tools } = await start({ approvalPolicy });
    const offered = "sandbox_permissions" in tools[0].spec.parameters.properties;
    expect([offered, text.permissions.includes("sandbox_permissions")]).toEqual(
      Array(2).fill(approvalPolicy !== "never"),
    );
  }
});

it.each([
  [false, "restricted"],
  [true, "enabled"],
])("uses the catalog's texts, with network access %s", async (networkAccess, word) => {
  const { start, cwd } = openWorkspace({}, { networkAccess });
  expect((await start({ model: testModel({ model_messages }) })).text.permissions).toBe(
    `<permissions>\nWrite; network ${word}; {{ other }}.\nWritable folders: ${cwd}.\nAsk with exec_command.\n</permissions>`,
  );
});

it("says nothing when the catalog's texts are empty, or the model has no tools", async () => {
  const { start } = openWorkspace({}, { sandbox: "read-only" });
  const silent = await start({ model: testModel({ model_messages }), approvalPolicy: "never" });
  expect(Object.keys(silent.text)).toEqual(["environment"]);
  expect(Object.keys((await start({ model: testModel({ supports_tools: false }) })).text)).toEqual(["environment"]);
});

it("speaks only of patches to a model with no shell", async () => {
  const { start, cwd } = openWorkspace();
  const { permissions } = (await start({ model: testModel({ shell_type: "disabled", model_messages }) })).text;
  expect(permissions).toContain(`Patches can write only in ${cwd}`);
  expect(permissions).not.toMatch(/command|sandbox_permissions/i);
});
