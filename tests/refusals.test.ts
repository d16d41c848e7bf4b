import { type RecordedRequest, startScriptedServer } from "@windlass/responses-api/testing";
import { openSession } from "@windlass/sdk";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";

const refusal = (status: number, message: string) => ({ status, body: { error: { message } } });
const image = { type: "image", url: "data:image/png;base64,iVBORw0KGgo=" } as const;

it.each([
  refusal(500, "image input is not supported - hint: if this is unexpected, you may need to provide the mmproj"),
  refusal(400, "The image data you provided does not represent a valid image."),
  refusal(404, "No endpoints found that support image input"),
])("a refused image does not block the conversation (%#)", async (refused) => {
  await using server = await startScriptedServer(({ raw }) => (raw.includes("input_image") ? refused : "No image."));
  await using session = await openSession({ baseUrl: server.baseUrl, model: "mystery", workspace: false });
  const warnings = [];
  for await (const event of session.run([image])) if (event.type === "warning") warnings.push(event.message);
  expect(warnings.at(-1)).toMatch(/refused.*image/);
  expect((await session.run("And now?")).text).toBe("No image.");
  // A model that takes no images keeps them in history for the next model. An image that is at fault is replaced.
  const kept = refused.status === 400 ? { type: "text" } : image;
  expect([server.requests.length, session.history[0]]).toMatchObject([3, { content: [kept] }]);
});

it("a refusal that only mentions an image changes nothing when there is none", async () => {
  await using server = await startScriptedServer(() => refusal(400, "This image model takes no tools."));
  await using session = await openSession({ baseUrl: server.baseUrl, model: "mystery", workspace: false });
  await expect(session.run("Hi")).rejects.toMatchObject({ code: "invalid_request" });
  expect([server.requests.length, session.model.input_modalities]).toEqual([1, ["text", "image"]]);
});

it("a chat template that wants alternating roles gets them, through context, calls, steering and a failure", async () => {
  const alternates = ({ body: { input } }: RecordedRequest) =>
    input
      .filter(
        (item, at) =>
          item.type === "message" && !(item.role === "assistant" && input[at + 1]?.type === "function_call"),
      )
      .every((item, at) => item.role === (at % 2 ? "assistant" : "user"));
  const plan = { text: "Planning.", calls: [{ name: "update_plan", arguments: { plan: [] } }] };
  const replies = [plan, { text: "More.", endTurn: false }, "Done.", refusal(401, "No"), "Back."];
  await using server = await startScriptedServer((request) =>
    alternates(request)
      ? (replies.shift() ?? "")
      : refusal(500, "Jinja Exception: Conversation roles must alternate user/assistant/user/assistant/..."),
  );
  await using session = await openSession({
    baseUrl: server.baseUrl,
    model: "mystery",
    cwd: tempDir({ "AGENTS.md": "Hi" }),
  });
  const turn = session.run("Go");
  for await (const event of turn) if (event.type === "tool.started") turn.steer("Quickly");
  expect((await turn).text).toBe("Done.");
  await expect(session.run("Fail")).rejects.toMatchObject({ code: "auth" });
  expect((await session.run("Again")).text).toBe("Back.");
  expect(server.requests.map(alternates)).toEqual([false, true, true, true, true, true]);
});

it.each(["responses", "chat", "messages"] as const)(
  "a response that a filter stops on %s blocks no later turn",
  async (wire) => {
    const plan = { calls: [{ name: "update_plan", arguments: { plan: [] } }] };
    await using server = await startScriptedServer(({ raw, history }) => {
      if (history.at(-1).text.endsWith("Plan BANNED")) return plan;
      return raw.includes("BANNED") ? { text: "Well", incomplete: "content_filter" } : "Fine.";
    });
    await using session = await openSession({ baseUrl: server.baseUrl, wire, model: "mystery", cwd: tempDir() });
    const stopped = { code: "incomplete", hint: expect.stringContaining("taken out") };
    await session.run("Keep this");
    await expect(session.run("Say BANNED")).rejects.toMatchObject(stopped);
    expect([(await session.run("Other words")).text, server.requests.length]).toEqual(["Fine.", 3]);
    // Here the result is blamed first, and then its whole turn.
    await expect(session.run("Plan BANNED")).rejects.toMatchObject(stopped);
    await expect(session.run("Go on")).rejects.toMatchObject(stopped);
    expect((await session.run("Go on")).text).toBe("Fine.");
    expect(server.requests.at(-1).raw).toMatch(/Keep this.*Other words/);
  },
);

it("a proxy's limit on bytes costs only the largest image", async () => {
  const large = { type: "image", url: image.url.replace("=", "A".repeat(50_001)) } as const;
  await using server = await startScriptedServer(({ raw }) =>
    raw.length > 50_000 ? refusal(413, "Request Entity Too Large") : "Seen.",
  );
  await using session = await openSession({ baseUrl: server.baseUrl, model: "mystery", workspace: false });
  expect((await session.run([image, large])).text).toBe("Seen.");
  expect(session.history[0]).toMatchObject({ content: [image, { text: expect.stringContaining("removed") }] });
});
