import { readFileSync } from "node:fs";
import { join } from "node:path";
import { modelInfoFromSlug } from "@windlass/models-manager";
import { type ModelEvent, textOf } from "@windlass/protocol";
import { openSession } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";

// Calls that Granite 4.0 350M made on llama.cpp and Ollama, with the files that it worked on. $CWD stands for their folder.
const slips = JSON.parse(readFileSync(new URL("fixtures/granite-slips.json", import.meta.url), "utf8"));
const model = { ...modelInfoFromSlug("small"), needs_guidance: true };

/** Plays a slip, and gives the last thing that the model was told. A reply with `text` is a draft or an answer. */
async function play(slip: string) {
  const { request, files, calls } = slips[slip];
  const cwd = tempDir(files);
  const steps = calls.map(
    ({ name, input, text }, at): string | ModelEvent[] =>
      text ?? [
        {
          type: "item",
          item: { type: "tool_call", kind: "function", callId: `c${at}`, name, input: input.replaceAll("$CWD", cwd) },
        },
        { type: "completed" },
      ],
  );
  const client = createScriptedClient([...steps, "Done."]);
  await using session = await openSession({ client, model, cwd, sandbox: "danger-full-access" });
  const { warnings } = await session.run(request);
  const changed = Object.keys(files).filter((path) => readFileSync(join(cwd, path), "utf8") !== files[path]);
  return { told: textOf(session.history.at(-2).content, "\n"), changed, warnings: warnings.join() };
}

describeWith(["python3"], "a real small model's slip", () => {
  it.each([
    ["cut off", /cut off, so send a shorter one\.$/, []],
    ["no change", /are the same.*corrected text in new_string/, []],
    ["blank line dropped", /^Updated .*\n.*run the tests/, ["app/client.py"]],
    ["unread file", /you have not read it/, []],
    ["fragment as file", /less than half of api\/paging.py/, []],
    ["write after edit", /had this text already/, ["numbers_util.py"]],
    ["invented session", /No command has the session ID 12345/, []],
    ["folder as file", /folder|directory/, []],
    ["repeats", /already made this call to read_file/, []],
    ["invented patch format", /\*\*\* Begin Patch\n\*\*\* Update File/, []],
    ["stops at a failure", /ImportError.*call read_file on the source file\.$/s, ["numbers_util.py"]],
    ["claims success after a read", /nothing has changed since/, ["numbers_util.py"]],
    ["stale quote", /does not have old_string.*def is_even/s, ["numbers_util.py"]],
    [
      "draft among words",
      /^Updated .*price - discount;\n\}\n\nmodule.exports = \{ applyDiscount \};\n```/s,
      ["lib/price.js"],
    ],
    ["slash before a path", /^def price/, []],
    ["tests in a draft", /No change to stats.py was found/, []],
    ["draft without a change", /No change to src\/rules.js was found/, []],
  ])("%s", async (slip, told, changed) => {
    expect(await play(slip)).toMatchObject({ told: expect.stringMatching(told), changed });
  });

  it("warns the user of a failure that the answer denies, and of no other command", async () => {
    expect(slips["claims success after a failure"].calls.at(-1).text).toContain("The tests still pass");
    expect((await play("claims success after a failure")).warnings).toMatch(/last command failed .*node test.js/);
    expect((await play("draft among words")).warnings).not.toContain("last command");
  });
});
