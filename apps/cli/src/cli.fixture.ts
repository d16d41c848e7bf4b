import { type Script, type ScriptedServerOptions, startScriptedServer } from "@windlass/sdk/testing";
import type { CliResult } from "@windlass/test-support/cli";
import { onTestFinished } from "vitest";

/** A scripted server that closes with the test, and the arguments that run `exec` on it. */
export async function serve(script: Script, options?: ScriptedServerOptions) {
  const server = await startScriptedServer(script, options);
  onTestFinished(() => server.close());
  const provider = ["--base-url", server.baseUrl];
  return { server, provider, exec: ["exec", ...provider, "-m", "gpt-5.5"] };
}

/** A response that runs one command. */
export function runs(cmd: string, more = {}) {
  return { calls: [{ name: "exec_command", arguments: { cmd, login: false, ...more } }] };
}

/** A response that applies one patch. */
export function patches(...lines: string[]) {
  return { calls: [{ name: "apply_patch", input: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") }] };
}

/** The completed items of one type. */
export function itemsOf({ events }: Pick<CliResult, "events">, type: string) {
  return events.flatMap((event) => (event.type === "item.completed" && event.item?.type === type ? [event.item] : []));
}

/** The text of a request's last item, which is a message. */
export function lastText({ body }) {
  return body.input.at(-1).content.at(-1).text;
}

/** A PNG of one pixel. */
export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

/** An output schema with one field. */
export const SCHEMA = {
  type: "object",
  properties: { fixed: { type: "boolean" } },
  required: ["fixed"],
  additionalProperties: false,
};
