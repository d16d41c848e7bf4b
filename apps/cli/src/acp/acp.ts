import { Readable } from "node:stream";
import {
  type AgentApp,
  type AgentContext,
  agent,
  MessageTooLargeError,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
} from "@agentclientprotocol/sdk";
import { toWindlassError } from "@windlass/protocol/internal";
import { listConversations } from "@windlass/sdk";
import type { Invocation } from "../args/parse.ts";
import { type CliSessionOptions, loadSessionOptions } from "../args/session-options.ts";
import { shownReasoning } from "../display/reducer.ts";
import type { Io } from "../io/io.ts";
import { safeText } from "../text/safe-text.ts";
import { VERSION } from "../version.ts";
import type { Editor } from "./thread.ts";
import { Threads } from "./threads.ts";

const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

/** Editors show an error's message, and the SDK would put "Internal error" there. */
function explained<Context, Result>(handle: (context: Context) => Promise<Result>): typeof handle {
  return (context) =>
    handle(context).catch((thrown: unknown) => {
      const { code, message, hint } = toWindlassError(thrown);
      const number = code === "invalid_argument" ? INVALID_PARAMS : INTERNAL_ERROR;
      throw new RequestError(number, hint ? `${message} ${hint}` : message, { code });
    });
}

function createAgent(threads: Threads, { settings }: CliSessionOptions): AgentApp {
  let showsNotices = false;
  const editor = (client: AgentContext): Editor => ({
    client,
    showsNotices,
    reasoning: shownReasoning(settings.config),
  });
  return agent({ name: "windlass" })
    .onRequest("initialize", ({ params }) => {
      showsNotices = Boolean(params.clientCapabilities?.session?.notices);
      return {
        protocolVersion: PROTOCOL_VERSION,
        agentInfo: { name: "windlass", title: "Windlass", version: VERSION },
        agentCapabilities: {
          loadSession: true,
          promptCapabilities: { image: true, embeddedContext: true },
          mcpCapabilities: { http: true },
          sessionCapabilities: { list: {}, resume: {}, close: {} },
        },
        authMethods: [],
      };
    })
    .onRequest(
      "session/new",
      explained(async ({ client, params }) => {
        const thread = await threads.open(editor(client), params);
        return { sessionId: thread.id, ...(await thread.choices()) };
      }),
    )
    .onRequest(
      "session/resume",
      explained(async ({ client, params }) => (await threads.open(editor(client), params, params.sessionId)).choices()),
    )
    .onRequest(
      "session/load",
      explained(async ({ client, params }) => {
        const thread = await threads.open(editor(client), params, params.sessionId);
        await thread.replay();
        return thread.choices();
      }),
    )
    .onRequest(
      "session/list",
      explained(async ({ params }) => {
        const stored = await listConversations({ settings, cwd: params.cwd ?? undefined });
        return {
          sessions: stored.flatMap(({ id, cwd, title, updatedAt }) =>
            cwd ? { sessionId: id, cwd, title, updatedAt } : [],
          ),
        };
      }),
    )
    .onRequest(
      "session/close",
      explained(({ params }) => threads.close(params.sessionId)),
    )
    .onRequest(
      "session/set_mode",
      explained(async ({ params }) => {
        await threads.get(params.sessionId).choose("mode", params.modeId);
      }),
    )
    .onRequest(
      "session/set_config_option",
      explained(async ({ params }) => {
        const { configOptions } = await threads.get(params.sessionId).choose(params.configId, String(params.value));
        return { configOptions };
      }),
    )
    .onRequest(
      "session/prompt",
      explained(async ({ params, signal }) => ({
        stopReason: await threads.get(params.sessionId).prompt(params.prompt, signal),
      })),
    )
    .onNotification("session/cancel", ({ params }) => threads.find(params.sessionId)?.cancel());
}

/** `windlass acp`. It serves one editor on stdin and stdout, until stdin ends or a signal comes. */
export async function acp(invocation: Invocation, io: Io): Promise<number> {
  const options = await loadSessionOptions(invocation);
  const threads = new Threads(options);
  if (process.stdin.isTTY) io.stderr.write("This command is for an editor to start. It waits for ACP messages.\n");
  const decoder = new TextDecoder();
  const output = new WritableStream<Uint8Array>({
    async write(bytes) {
      io.stdout.write(decoder.decode(bytes, { stream: true }));
      await io.caughtUp();
    },
  });
  const input = Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>;
  const connection = createAgent(threads, options).connect(ndJsonStream(output, input));
  io.trapSignals();
  io.signal.addEventListener("abort", () => connection.close());
  let hasCrashed = false;
  // Even a crash ends the commands.
  process.on("uncaughtException", (crash) => {
    hasCrashed = true;
    io.stderr.write(`${safeText(String(crash?.stack ?? crash))}\n`);
    io.stop(toWindlassError(crash));
  });
  await connection.closed;
  await threads.closeAll();
  if (connection.signal.reason instanceof MessageTooLargeError) throw connection.signal.reason;
  return hasCrashed ? 1 : 0;
}
