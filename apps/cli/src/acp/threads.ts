import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { McpServer } from "@agentclientprotocol/sdk";
import { WindlassError } from "@windlass/protocol";
import { type McpServerConfig, openSession } from "@windlass/sdk";
import type { CliSessionOptions } from "../args/session-options.ts";
import { type Editor, Thread } from "./thread.ts";

/** What an editor says about a conversation that it opens. */
interface Opening {
  readonly cwd: string;
  readonly mcpServers?: readonly McpServer[];
}

function serverConfig(server: McpServer): McpServerConfig {
  const table = (pairs: readonly { name: string; value: string }[]): Record<string, string> =>
    Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  if ("command" in server) return { command: server.command, args: server.args, env: table(server.env) };
  if (server.type === "http") return { url: server.url, http_headers: table(server.headers) };
  throw new WindlassError("invalid_argument", `The MCP server ${server.name} must use stdio or HTTP, not SSE.`);
}

/** The conversations that an editor has open. */
export class Threads {
  readonly #options: CliSessionOptions;
  readonly #open = new Map<string, Thread>();

  constructor(options: CliSessionOptions) {
    this.#options = options;
  }

  /** Opens a conversation. One that is open already starts afresh, since its folder or servers may differ. */
  async open(editor: Editor, opening: Opening, resume?: string): Promise<Thread> {
    const { cwd, mcpServers = [] } = opening;
    if (!isAbsolute(cwd) || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      throw new WindlassError("invalid_argument", `cwd must be the absolute path of a folder, and ${cwd} is not.`);
    }
    const servers = Object.fromEntries(mcpServers.map((server) => [server.name, serverConfig(server)]));
    if (resume !== undefined) await this.close(resume);
    const session = await openSession({
      ...this.#options,
      cwd,
      resume,
      mcpServers: servers,
      patchTexts: true,
      approve: (request, context) => thread.approve(request, context),
    });
    const thread: Thread = new Thread(session, editor);
    this.#open.set(session.id, thread);
    return thread;
  }

  find(id: string): Thread | undefined {
    return this.#open.get(id);
  }

  get(id: string): Thread {
    const thread = this.find(id);
    if (!thread) throw new WindlassError("invalid_argument", `No conversation with the id ${id} is open.`);
    return thread;
  }

  async close(id: string): Promise<void> {
    const thread = this.find(id);
    this.#open.delete(id);
    await thread?.close();
  }

  /** Closes every conversation, and then reports the first failure. */
  async closeAll(): Promise<void> {
    const closing = [...this.#open.keys()].map((id) => this.close(id));
    await Promise.allSettled(closing);
    await Promise.all(closing);
  }
}
