// The HTTP API. It keeps no state, so any copy of it can answer any request.
import { execFile } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { Client, Connection } from "@temporalio/client";
import { WindlassError } from "@windlass/sdk";
import { createConversations } from "@windlass/temporal";
import { z } from "zod";
import { checkoutOf, storeOf, tenants } from "./shared.mjs";

const MAX_BODY_BYTES = 1_000_000;
const KEEP_ALIVE_MS = 5000;
const STATUSES = { invalid_argument: 400, auth: 401, not_found: 404 };
const Prompt = z.object({ prompt: z.string().trim().min(1) });
const Answer = z.object({ decision: z.enum(["once", "deny"]), reason: z.string().optional() });

const connection = await Connection.connect({ address: process.env.TEMPORAL_ADDRESS });
const conversations = createConversations({ client: new Client({ connection }), store: storeOf });

// Looking a token up by its hash keeps the time that this takes from revealing it.
const hash = (text) => createHash("sha256").update(text).digest("hex");
const tenantsByHeader = new Map([...tenants].map(([name, { token }]) => [hash(`Bearer ${token}`), name]));

async function readBody(request, schema) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) throw new WindlassError("invalid_argument", `The body is over ${MAX_BODY_BYTES} bytes.`);
  try {
    return schema.parse(JSON.parse(Buffer.concat(chunks)));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : error.message;
    throw new WindlassError("invalid_argument", `The body is not valid: ${problem}`);
  }
}

async function start(tenant, { prompt }) {
  const id = randomUUID();
  const cwd = checkoutOf({ tenant, id });
  await promisify(execFile)("git", ["clone", "--no-local", "--", tenants.get(tenant).repository, cwd]);
  const conversation = await conversations.start({ tenant, id, title: prompt.slice(0, 120) });
  return { id, turnId: await conversation.send(prompt) };
}

/** Sends a turn's events as SSE. A client that comes back with `Last-Event-ID` gets those that it has missed. */
async function follow(conversation, turnId, request, response) {
  const gone = new AbortController();
  response.once("close", () => gone.abort());
  const options = { after: Number(request.headers["last-event-id"] ?? 0), signal: gone.signal };
  response.setHeader("content-type", "text/event-stream").setHeader("cache-control", "no-store");
  const keepAlive = setInterval(() => response.write(": waiting\n\n"), KEEP_ALIVE_MS);
  try {
    for await (const { cursor, event } of conversation.events(turnId, options)) {
      const frame = `id: ${cursor}\nevent: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
      if (!response.write(frame)) await once(response, "drain", { signal: gone.signal });
    }
    response.end();
  } finally {
    clearInterval(keepAlive);
  }
}

async function route(request, response) {
  // The tenant comes from the token alone. To it, another tenant's conversation does not exist.
  const tenant = tenantsByHeader.get(hash(request.headers.authorization ?? ""));
  if (!tenant) throw new WindlassError("auth", "Send your token as Authorization: Bearer TOKEN.");

  const [, root, id, part, item] = request.url.split("?")[0].split("/");
  const conversation = () => conversations.get({ tenant, id });
  const pattern = [root, id && ":id", part, item && ":item"].filter(Boolean).join("/");
  switch (`${request.method} /${pattern}`) {
    case "GET /conversations":
      return storeOf(tenant).list({ limit: 100 });
    case "POST /conversations":
      return start(tenant, await readBody(request, Prompt));
    case "POST /conversations/:id/turns":
      return { turnId: await conversation().send((await readBody(request, Prompt)).prompt) };
    case "GET /conversations/:id/turns/:item":
      return follow(conversation(), item, request, response);
    case "GET /conversations/:id/approvals":
      return conversation().pending();
    case "POST /conversations/:id/approvals/:item": {
      const { decision, reason } = await readBody(request, Answer);
      return conversation().approve(item, decision, { reason });
    }
    case "POST /conversations/:id/cancel":
      return conversation().cancel();
    default:
      throw new WindlassError("not_found", `There is no route ${request.method} ${request.url}.`);
  }
}

const server = createServer(async (request, response) => {
  const reply = (status, body) =>
    response.writeHead(status, { "content-type": "application/json" }).end(`${JSON.stringify(body)}\n`);
  try {
    const body = await route(request, response);
    if (!response.headersSent) reply(200, body ?? {});
  } catch (error) {
    if (response.destroyed) return;
    const status = STATUSES[error.code];
    // Any other error's message may name the service's own addresses and paths.
    if (!status) console.error(error);
    if (response.headersSent) response.destroy();
    else reply(status ?? 500, { error: status ? error.message : "The service failed. Its log says why." });
  }
});
await once(server.listen(Number(process.env.PORT ?? 0), "127.0.0.1"), "listening");
console.log(`The API is ready at http://127.0.0.1:${server.address().port}`);
