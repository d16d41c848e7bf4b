import { textOf } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { expect, it } from "vitest";
import { createSession } from "../index.ts";
import { createScriptedClient } from "../testing/index.ts";

it("passes steering text through middleware in order, and drops what it fails on", async () => {
  const steers = () => `${["slow pin 1234", "broken", "quick"].map((text) => turn.steer(text))}`;
  const session = createSession({
    client: createScriptedClient([steers, "Done"]),
    model: testModel(),
    middleware: [
      {
        async steer(call, next) {
          if (call.text === "broken") throw new Error("No");
          if (call.text.startsWith("slow")) await new Promise((resolve) => setTimeout(resolve, 20));
          await next({ ...call, text: call.text.replace(/\d/g, "#") });
        },
      },
    ],
  });
  const turn = session.run("Go");
  const { warnings } = await turn;
  const texts = session.history.flatMap((item) => ("content" in item ? textOf(item.content) : []));
  expect(texts).toEqual(["Go", "true,true,true", "slow pin ####", "quick", "Done"]);
  expect(warnings).toEqual([expect.stringContaining("dropped")]);
});
