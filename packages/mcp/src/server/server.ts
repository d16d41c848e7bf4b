import type { Client, RequestOptions } from "@modelcontextprotocol/client";
import { WindlassError } from "@windlass/protocol";
import { abortError, untilAborted } from "@windlass/protocol/internal";
import { SESSION_EXPIRED, type ServerSetup } from "../transport/link.ts";
import { Connection } from "./connection.ts";
import type { ToolList } from "./list-tools.ts";
import { timeoutMs } from "./settings.ts";

/** What a running server has. */
export interface Offer extends ToolList {
  readonly instructions: string | undefined;
  readonly hasResources: boolean;
}

/** One configured server, over all its restarts. */
export class Server {
  readonly setup: ServerSetup;
  /** Absent until it has started, and after a start that failed. */
  offer: Offer | undefined;
  /** Why the last start failed. */
  error: string | undefined;
  /** Whether the last start ran out of time. */
  slow = false;
  #connection: Connection | undefined;
  #refreshing: Promise<void> | undefined;
  #closed = false;

  constructor(setup: ServerSetup) {
    this.setup = setup;
  }

  /** Why a server that had started is no longer running. */
  get stopped(): string | undefined {
    return this.offer && this.#connection?.lost ? this.#connection.explain() : undefined;
  }

  /** Whether a running server has announced a new list of tools. */
  get toolsChanged(): boolean {
    return !!this.offer && !!this.#connection?.toolsChanged && !this.#connection.lost;
  }

  /** Starts the server if it is not running, and reads its tools if they have changed. It never rejects. */
  refresh(): Promise<void> {
    this.#refreshing ??= this.#refresh().finally(() => {
      this.#refreshing = undefined;
    });
    return this.#refreshing;
  }

  async #refresh(): Promise<void> {
    const old = this.#connection;
    if (old?.lost) await old.close();
    if (this.#closed) return;
    const connection = old && !old.lost ? old : new Connection(this.setup);
    this.#connection = connection;
    if (!connection.toolsChanged) return;
    const limit = timeoutMs(this.setup.config, "startup_timeout_sec");
    const late = `It was not ready within ${limit / 1000} seconds (startup_timeout_sec).`;
    const timer = setTimeout(() => connection.lose(late), limit);
    try {
      if (connection !== old) await connection.open();
      const { client } = connection;
      const hasResources = Boolean(client.getServerCapabilities()?.resources);
      this.offer = { ...(await connection.listTools()), instructions: client.getInstructions(), hasResources };
      this.error = undefined;
    } catch (error) {
      this.offer = undefined;
      this.error = connection.explain(error);
      connection.lose(this.error);
    } finally {
      clearTimeout(timer);
      this.slow = connection.lost === late;
    }
  }

  /** Makes a request for a tool. A failure is an error whose message is written for the model. */
  async request<T>(signal: AbortSignal, send: (client: Client, options: RequestOptions) => Promise<T>): Promise<T> {
    // An HTTP server has no process to restart, so one failed connection need not cost the rest of the turn.
    if (this.setup.config.url && (this.#connection?.lost || this.#refreshing))
      await untilAborted(this.refresh(), signal);
    const connection = this.#connection;
    const failure = (reason: string | undefined): WindlassError =>
      new WindlassError("mcp_failed", `The MCP server "${this.setup.id}" failed: ${reason}`);
    if (!connection || this.error) throw failure(this.error);
    try {
      return await connection.request(signal, send);
    } catch (error) {
      if (signal.aborted) throw abortError(signal);
      const next = connection.lost === SESSION_EXPIRED ? " Call again to use a new one." : "";
      throw failure(connection.explain(error) + next);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#connection?.close(), this.#refreshing]);
  }
}
