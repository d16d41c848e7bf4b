import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { PassThrough, Readable, Writable } from "node:stream";
import { client, ndJsonStream } from "@agentclientprotocol/sdk";
import { spawnCli, tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, onTestFinished } from "vitest";
import { serve } from "../cli.fixture.ts";

const schemaFile = createRequire(import.meta.url).resolve("@agentclientprotocol/sdk/schema/v1/schema.json");
const { $defs } = JSON.parse(readFileSync(schemaFile, "utf8"));
const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema({ $defs }, "acp");

/**
 * Checks each message of an exchange against the definition of its own method. The schema's root would let anything
 * pass as an extension.
 */
export function expectValid(messages) {
  const asked = [];
  for (const message of messages) {
    const isCall = "method" in message;
    if (isCall && "id" in message) asked.push(message);
    const request = isCall
      ? message
      : asked.splice(
          asked.findLastIndex(({ id }) => id === message.id),
          1,
        )[0];
    const fits = (name) => $defs[name]["x-method"] === request.method && name.endsWith("Response") !== isCall;
    const name = message.error ? "Error" : Object.keys($defs).find(fits);
    ajv.validate(`acp#/$defs/${name}`, message.params ?? message.error ?? message.result);
    expect(ajv.errors, JSON.stringify(message)).toBeNull();
  }
}

/** The SDK's client on the built CLI. `answer` gives the id of an option, or nothing to cancel. */
export async function openEditor(
  script,
  {
    cwd = tempRepo({ "a.txt": "old\n" }),
    home = tempDir(),
    args = [],
    env = {},
    capabilities = {},
    answer = (_) => undefined,
  } = {},
) {
  const { server, provider } = await serve(script);
  const cli = spawnCli(["acp", ...provider, "-m", "gpt-5.5", ...args], { cwd: tempDir(), home, env, stdin: null });
  const bytes = Readable.toWeb(cli.child.stdout.pipe(new PassThrough()));
  const { readable, writable } = ndJsonStream(Writable.toWeb(cli.child.stdin), bytes);
  const messages = [];
  const tap = () =>
    new TransformStream({
      transform(message, controller) {
        messages.push(structuredClone(message));
        controller.enqueue(message);
      },
    });
  const sent = tap();
  // It rejects when a test ends the CLI, which `cli.done` reports.
  sent.readable.pipeTo(writable).catch(() => {});
  const { agent } = client()
    .onNotification("session/update", () => {})
    .onRequest("session/request_permission", async ({ params }) => {
      const optionId = await answer(params);
      return { outcome: optionId ? { outcome: "selected", optionId } : { outcome: "cancelled" } };
    })
    .connect({ readable: readable.pipeThrough(tap()), writable: sent.writable });
  onTestFinished(() => expectValid(messages));
  const hello = await agent.request("initialize", { protocolVersion: 99, clientCapabilities: capabilities });
  const updates = (kind?) =>
    messages.flatMap(({ params }) =>
      params?.update && (!kind || params.update.sessionUpdate === kind) ? [params.update] : [],
    );
  async function start(mcpServers = []) {
    const session = await agent.request("session/new", { cwd, mcpServers });
    const { sessionId } = session;
    const prompt = (input) =>
      agent.request("session/prompt", {
        sessionId,
        prompt: typeof input === "string" ? [{ type: "text", text: input }] : input,
      });
    return { ...session, prompt, cancel: () => agent.notify("session/cancel", { sessionId }) };
  }
  return {
    agent,
    cli,
    cwd,
    home,
    server,
    hello,
    updates,
    start,
    questions: () =>
      messages.filter(({ method }) => method === "session/request_permission").map(({ params }) => params),
    said: (kind = "agent_message_chunk") =>
      updates(kind)
        .map(({ content }) => content.text)
        .join(""),
    /** Each call as the editor shows it now. */
    calls: () =>
      updates("tool_call").map(({ toolCallId }) =>
        Object.assign({}, ...updates().filter((update) => update.toolCallId === toolCallId)),
      ),
  };
}
