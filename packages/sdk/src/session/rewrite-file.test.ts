import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { textOf } from "../index.ts";
import { open } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const model = testModel({ needs_guidance: true, edit_tool_type: "replace" });
const FILE = "rate = 19\nunit = 'EUR'\n";
const DRAFT = { text: "```python\nrate = 20\nunit = 'EUR'\n```", usage: { inputTokens: 700, totalTokens: 700 } };

async function rewrite(file, drafts, options = {}) {
  const cwd = tempDir({ "tax.py": file });
  const steps = drafts.map((draft) => (typeof draft === "function" ? () => draft(cwd) : draft));
  const client = createScriptedClient([
    { calls: [{ name: "rewrite_file", input: { path: "tax.py" } }] },
    ...steps,
    "Ok",
  ]);
  const session = await open({ client, model, cwd, sandbox: "workspace-write", ...options });
  const result = await session.run("Raise the rate to 20");
  const told = textOf(session.history.at(-2).content);
  return { client, result, told, text: readFileSync(join(cwd, "tax.py"), "utf8") };
}

it("asks for the file with only the request, and stores it like any edit, with its own line ends", async () => {
  const { client, result, text } = await rewrite(`\ufeff${FILE.replaceAll("\n", "\r\n")}`, [DRAFT]);
  expect(text).toBe("\ufeffrate = 20\r\nunit = 'EUR'\r\n");
  expect(client.requests[1].tools).toEqual([]);
  expect(client.requests[1].input.map((item) => textOf(item.content))).toEqual([
    expect.stringMatching(/rate = 19.*Raise the rate to 20/s),
  ]);
  expect(result.diff).toContain("rate = 20");
  expect(result.usage.inputTokens).toBeGreaterThanOrEqual(700);
});

it("keeps an edit that the user makes while the model writes", async () => {
  const meanwhile = (cwd) => {
    writeFileSync(join(cwd, "tax.py"), "rate = 7\nunit = 'EUR'\n");
    return DRAFT;
  };
  expect(await rewrite(FILE, [meanwhile])).toMatchObject({
    told: expect.stringContaining("has changed since"),
    text: "rate = 7\nunit = 'EUR'\n",
  });
});

it.each([
  ["in a read-only sandbox", FILE, [DRAFT], { sandbox: "read-only" }, "read-only"],
  ["for a reply without code", FILE, ["Sorry."], {}, "No change to tax.py"],
  ["that is long", FILE.repeat(200), [], {}, "too long"],
  ["that holds a secret", `${FILE}key = 'made-up-secret-1'\n`, [], { secrets: ["made-up-secret-1"] }, "holds a secret"],
])("leaves a file alone %s", async (_, file, drafts, options, why) => {
  const { client, told, text } = await rewrite(file, drafts, options);
  expect([told, text]).toEqual([expect.stringContaining(why), file]);
  expect(JSON.stringify(client.requests)).not.toContain("made-up-secret-1");
});

it("shows what a short request refers to", async () => {
  const call = { calls: [{ name: "rewrite_file", input: { path: "tax.py" } }] };
  const client = createScriptedClient(["Raise the rate to 20.", call, DRAFT, "Ok"]);
  const session = await open({ client, model, cwd: tempDir({ "tax.py": FILE }), sandbox: "workspace-write" });
  await session.run("What is out of date?");
  await session.run("Do that");
  expect(textOf(client.requests[2].input[0].content)).toMatch(/out of date.*Raise the rate to 20.*Do that/s);
});
