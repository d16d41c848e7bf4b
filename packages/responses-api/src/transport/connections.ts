import { getEventListeners } from "node:events";
import { type Environment, WindlassError } from "@windlass/protocol";
import type { Dispatcher } from "undici";
import { createDialer, type Dialer } from "./dialer.ts";

/**
 * A dispatcher dials again after the server has closed its socket, and Node leaves each old socket listening to the
 * signal. Past this many listeners the connection is replaced, which frees them before Node warns of a leak at 11.
 */
const MAX_SOCKET_LISTENERS = 6;

/** One connection, which carries one request at a time. */
export interface PooledConnection {
  readonly dispatcher: Dispatcher;
  /** Whether it has carried a request before, so that the server may have closed it since. */
  readonly reused: boolean;
  readonly closed: boolean;
  /** Hands it back for the next request. */
  release(): void;
  /** Hands it back once `ended` resolves to true, and closes it otherwise. */
  releaseAfter(ended: Promise<boolean>): void;
  destroy(): void;
}

/** The connections to one origin. */
export interface ConnectionPool {
  take(options: { fresh: boolean }): PooledConnection | Promise<PooledConnection>;
  /** Closes every connection, busy or not. */
  close(): void;
}

/** The error for a request on a provider that was closed. */
export function closedError(): WindlassError {
  return new WindlassError("cancelled", "The provider was closed.");
}

/**
 * Makes a pool. Its idle connections do not keep the process alive.
 *
 * undici's own `Pool` hides which connection a request gets, and three things depend on that. A cancelled request
 * must close its socket even while it connects. A request that fails on a reused socket is sent again on a new one,
 * without spending a retry. And a step waits for the end of the previous stream, instead of a new TLS handshake.
 */
export function createConnectionPool(url: URL, env: Environment): ConnectionPool {
  const all = new Set<PooledConnection>();
  const idle: PooledConnection[] = [];
  const ending = new Set<Promise<void>>();
  let dialer: Promise<Dialer> | undefined;
  let serverEndsStreams = true;
  let closed = false;

  function open(dial: Dialer): PooledConnection {
    const socket = new AbortController();
    const connection = {
      dispatcher: dial(socket.signal),
      reused: false,
      closed: false,
      release(): void {
        connection.reused = true;
        if (getEventListeners(socket.signal, "abort").length > MAX_SOCKET_LISTENERS) connection.destroy();
        if (!connection.closed) idle.push(connection);
      },
      releaseAfter(ended: Promise<boolean>): void {
        const settled = ended.then((clean) => {
          ending.delete(settled);
          serverEndsStreams = clean;
          if (clean) connection.release();
          else connection.destroy();
        });
        ending.add(settled);
      },
      destroy(): void {
        if (connection.closed) return;
        connection.closed = true;
        all.delete(connection);
        const reason = closedError();
        // The request on this connection gets the reason, so the promise has nothing more to report.
        connection.dispatcher.destroy(reason).catch(() => {});
        socket.abort(reason);
      },
    };
    all.add(connection);
    return connection;
  }

  async function obtain(fresh: boolean): Promise<PooledConnection> {
    // A stream's end usually follows its last event at once, and waiting for it is cheaper than a handshake.
    if (!fresh && ending.size > 0 && serverEndsStreams) await Promise.race(ending);
    dialer ??= createDialer(url, env);
    const dial = await dialer.catch((error: unknown) => {
      dialer = undefined;
      throw error;
    });
    if (closed) throw closedError();
    return (!fresh && idle.pop()) || open(dial);
  }

  return {
    take: ({ fresh }) => (!fresh && !closed && idle.pop()) || obtain(fresh),
    close() {
      closed = true;
      for (const connection of all) connection.destroy();
    },
  };
}
