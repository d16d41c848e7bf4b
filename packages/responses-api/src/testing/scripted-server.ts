import type { IncomingMessage, Server, ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { asObject, errorMessage, parseJson } from "@windlass/protocol/internal";
import { deliver } from "./deliver.ts";
import { readHistory } from "./read-history.ts";
import type { RecordedRequest, Script, ScriptedReply, ScriptedResponder } from "./script.ts";

/** The optional parts of a scripted server. */
export interface ScriptedServerOptions {
  /** Replies for other endpoints, such as `{ "GET /v1/models": { body: { data: [] } } }`. The rest get a 404. */
  readonly routes?: Readonly<Record<string, ScriptedReply | ScriptedResponder>>;
  /** False keeps no requests, for long runs. */
  readonly record?: boolean;
}

/** A server on loopback whose model follows a script. */
export interface ScriptedServer extends AsyncDisposable {
  /** Such as `http://127.0.0.1:4000/v1`. */
  readonly baseUrl: string;
  readonly origin: string;
  /** The requests to the model, in order. */
  readonly requests: readonly RecordedRequest[];
  /** The requests to every other path. */
  readonly otherRequests: readonly RecordedRequest[];
  /** How many sockets are open now. */
  readonly openSockets: number;
  /** How many sockets were ever opened. */
  readonly totalSockets: number;
  /** Node's server, to handle upgrades or to close idle connections. */
  readonly httpServer: Server;
  /** Stops listening and cuts every connection. */
  close(): Promise<void>;
}

const WIRES = [
  ["responses", "/responses"],
  ["chat", "/chat/completions"],
  ["messages", "/messages"],
] as const;

function refusal(status: number, message: string): ScriptedReply {
  return { status, body: { error: { type: "invalid_request_error", message } } };
}

async function record(incoming: IncomingMessage): Promise<RecordedRequest> {
  const chunks: Buffer[] = [];
  for await (const chunk of incoming) chunks.push(chunk);
  const raw = Buffer.concat(chunks).toString();
  const url = new URL(incoming.url ?? "/", "http://localhost");
  const wire = incoming.method === "POST" ? WIRES.find(([, path]) => url.pathname.endsWith(path))?.[0] : undefined;
  const body = asObject(raw && parseJson(raw)) as RecordedRequest["body"];
  return {
    wire,
    get history() {
      return readHistory({ wire, body });
    },
    method: incoming.method ?? "GET",
    path: url.pathname,
    query: Object.fromEntries(url.searchParams),
    headers: incoming.headers,
    raw,
    body,
  };
}

/** Starts a server that answers from one script on all three wires. The path of a request decides which it speaks. */
export async function startScriptedServer(
  script: Script,
  options: ScriptedServerOptions = {},
): Promise<ScriptedServer> {
  // Importing the module instead would touch its lazy exports, which load all of Node's own undici.
  const { createServer } = process.getBuiltinModule("node:http");
  const requests: RecordedRequest[] = [];
  const otherRequests: RecordedRequest[] = [];
  const sockets = new Set<Socket>();
  let totalSockets = 0;
  let count = 0;

  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const request = await record(incoming);
    const route = `${request.method} ${request.path}`;
    const scripted = request.wire !== undefined;
    const index = scripted ? count++ : count;
    if (options.record !== false) (scripted ? requests : otherRequests).push(request);
    const entry = scripted
      ? ((typeof script === "function" ? script : script[index]) ??
        refusal(400, `The script has no reply ${index + 1}.`))
      : (options.routes?.[route] ?? refusal(404, `No route for ${route}.`));
    let reply: ScriptedReply;
    try {
      reply = typeof entry === "function" ? await entry(request, index) : entry;
    } catch (error) {
      reply = refusal(400, `The script failed: ${errorMessage(error)}`);
    }
    await deliver(reply, request, index, response);
  }

  const httpServer = createServer((incoming, response) => {
    answer(incoming, response).catch(() => response.destroy());
  });
  httpServer.on("connection", (socket) => {
    totalSockets++;
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await new Promise<void>((resolve, reject) => httpServer.once("error", reject).listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(httpServer.address() as AddressInfo).port}`;

  function close(): Promise<void> {
    return new Promise((resolve) => {
      httpServer.close(() => resolve());
      for (const socket of sockets) socket.destroy();
    });
  }

  return {
    baseUrl: `${origin}/v1`,
    origin,
    requests,
    otherRequests,
    get openSockets() {
      return sockets.size;
    },
    get totalSockets() {
      return totalSockets;
    },
    httpServer,
    close,
    [Symbol.asyncDispose]: close,
  };
}
