import { WindlassError } from "@windlass/protocol";
import { errorMessage, pause, untilAborted } from "@windlass/protocol/internal";

/** The part of a `pg` pool that Windlass uses. */
export interface PostgresPool {
  query(text: string, values?: unknown[]): Promise<{ readonly rows: unknown[] }>;
  on(event: "error", listener: (error: Error) => void): unknown;
  listenerCount(event: "error"): number;
}

/** Runs a statement and gives its rows. The statement may be sent more than once, so it must be safe to repeat. */
export type Query = <Row>(action: string, text: string, values?: unknown[]) => Promise<Row[]>;

/** How long one statement may take, with its retries. It is long enough for a restart or a failover. */
export const DEFAULT_TIMEOUT_MS = 30_000;

const FIRST_PAUSE_MS = 25;
const LONGEST_PAUSE_MS = 1000;
/** Lost connections, shutdowns, conflicts, too many connections, and a primary that has become a standby. */
const PASSING_STATES = /^(08...|57P0[1235]|40001|40P01|53300|25006)$/;
const UNDEFINED_TABLE = "42P01";

function mayPass(error: unknown): boolean {
  const { code, severity } = Object(error) as { code?: string; severity?: string };
  if (severity !== undefined) return PASSING_STATES.test(code ?? "");
  // The server did not send this error. `pg` gives no code when a connection breaks or times out.
  return /^E[A-Z]+(_AGAIN)?$/.test(code ?? "") || /connection|timeout/i.test(errorMessage(error));
}

function storageError(action: string, cause: unknown): WindlassError {
  const { code } = Object(cause) as { code?: string };
  // A host name with several addresses fails with a code and an empty message.
  return new WindlassError("storage", `Could not ${action} in PostgreSQL: ${errorMessage(cause) || code}`, {
    hint: code === UNDEFINED_TABLE ? "Call migratePostgres(pool) first, to create the tables." : undefined,
    cause,
  });
}

/** Makes a {@link Query} that waits out a lost connection for up to `timeoutMs`. */
export function createQuery(pool: PostgresPool, timeoutMs: number): Query {
  // A restart breaks idle connections, and `pg` ends the process unless someone listens. It replaces them by itself.
  if (pool.listenerCount("error") === 0) pool.on("error", () => undefined);

  return async <Row>(action: string, text: string, values?: unknown[]) => {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    let failure: unknown;
    try {
      for (let wait = FIRST_PAUSE_MS; ; wait = Math.min(wait * 2, LONGEST_PAUSE_MS)) {
        try {
          return (await untilAborted(pool.query(text, values), deadline.signal)).rows as Row[];
        } catch (error) {
          if (deadline.signal.aborted || !mayPass(error)) throw error;
          failure = error;
        }
        await pause(wait * (0.5 + Math.random()), deadline.signal);
      }
    } catch (error) {
      if (!deadline.signal.aborted) throw storageError(action, error);
      throw storageError(action, failure ?? new Error(`there was no answer within ${timeoutMs} ms`));
    } finally {
      clearTimeout(timer);
    }
  };
}
