import {
  Client,
  ProtocolError,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from "@modelcontextprotocol/client";
import { WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { loginAdvice } from "../oauth/stored-login.ts";
import { type Link, type OnLost, SESSION_EXPIRED, type ServerSetup } from "../transport/link.ts";
import { listTools, type ToolList } from "./list-tools.ts";
import { serverText } from "./server-text.ts";
import { badSetting, timeoutMs } from "./settings.ts";

const CLIENT_INFO = { name: "windlass", version: "1" };

async function linkOpener(setup: ServerSetup): Promise<(onLost: OnLost) => Link> {
  const { command, url } = setup.config;
  if (command && !url) {
    const { stdioLink } = await import("../transport/stdio.ts");
    return (onLost) => stdioLink(command, setup, onLost);
  }
  if (url && !command) {
    const { httpLink } = await import("../transport/http.ts");
    return (onLost) => httpLink(setup, onLost);
  }
  throw badSetting("It must have either command or url.");
}

/** One connection to a server, from its start until it is lost or closed. */
export class Connection {
  readonly client: Client;
  /** Why the server can no longer be used. */
  lost: string | undefined;
  /** Whether the server's tools must be listed again. */
  toolsChanged = true;
  readonly #setup: ServerSetup;
  #link: Link | undefined;
  #closing: Promise<void> | undefined;

  constructor(setup: ServerSetup) {
    this.#setup = setup;
    const onChanged = (): void => {
      this.toolsChanged = true;
    };
    this.client = new Client(CLIENT_INFO, {
      logger: {},
      listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
    });
  }

  /** Starts or reaches the server. */
  async open(): Promise<void> {
    const openLink = await linkOpener(this.#setup);
    const connect = (): Promise<void> => {
      if (this.#closing) throw new WindlassError("cancelled", "It was closed.");
      const link: Link = openLink((reason) => link === this.#link && this.lose(reason));
      this.#link = link;
      return this.client.connect(link.transport, { timeout: timeoutMs(this.#setup.config, "startup_timeout_sec") });
    };
    try {
      await connect();
    } catch (error) {
      // `initialize` goes first because older servers hang or exit on the newer probe. Newer ones refuse it cleanly.
      if (!(error instanceof ProtocolError || (error instanceof SdkHttpError && error.status === 400))) throw error;
      const refused = this.#link;
      this.#link = undefined;
      await refused?.close(true);
      this.client.setVersionNegotiation({ mode: "auto" });
      await connect().catch(() => Promise.reject(error));
    }
  }

  listTools(): Promise<ToolList> {
    this.toolsChanged = false;
    return listTools(this.client, timeoutMs(this.#setup.config, "startup_timeout_sec"));
  }

  /** Makes a request for a tool, under the server's time limit. */
  async request<T>(signal: AbortSignal, send: (client: Client, options: RequestOptions) => Promise<T>): Promise<T> {
    const timeout = timeoutMs(this.#setup.config, "tool_timeout_sec");
    try {
      return await send(this.client, { signal, timeout, resetTimeoutOnProgress: true });
    } catch (error) {
      // The protocol says 404 for a forgotten session, but many servers say 400.
      if (error instanceof SdkHttpError && error.status === 400 && /session|not initialized/i.test(error.message)) {
        this.lose(SESSION_EXPIRED);
      }
      if (!(error instanceof SdkError)) throw error;
      if (error.code === SdkErrorCode.InvalidResult) {
        throw new Error(`Its answer cannot be read, though the call may have taken effect. ${error.message}`);
      }
      if (error.code !== SdkErrorCode.RequestTimeout) throw error;
      throw new Error(
        `It gave no answer and reported no progress for ${timeout / 1000} seconds (tool_timeout_sec). The outcome is unknown.`,
      );
    }
  }

  /** Says what went wrong, in words that are safe to show. */
  explain(error?: unknown): string {
    const status = error instanceof SdkHttpError ? `HTTP ${error.status}. ` : "";
    const { secrets, config } = this.#setup;
    const login = config.bearer_token_env_var ? "" : `If it uses OAuth: ${loginAdvice(this.#setup)} `;
    const advice = /^HTTP 40[13]/.test(status)
      ? `Check bearer_token_env_var and the headers in its settings. ${login}`
      : "";
    const reason = serverText(this.lost ?? status + advice + errorMessage(error), secrets);
    const stderr = this.lost && serverText(this.#link?.stderr?.() ?? "", secrets);
    return stderr ? `${reason} Its last output: ${stderr}` : reason;
  }

  /** Gives the server up. Requests that wait for it fail. */
  lose(reason: string): void {
    if (this.#closing) return;
    this.lost = reason;
    void this.close();
  }

  close(): Promise<void> {
    const link = this.#link;
    // A lost server's callers should not wait for its process to end.
    this.#closing ??= Promise.all([link?.close(this.lost !== undefined), this.lost && link?.transport.close()]).then(
      () => this.client.close(),
    );
    return this.#closing;
  }
}
