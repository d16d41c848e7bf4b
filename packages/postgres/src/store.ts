import { randomUUID } from "node:crypto";
import { type RolloutHeader, type RolloutStore, WindlassError } from "@windlass/protocol";
import { MAX_TIMER_MS, parseJson } from "@windlass/protocol/internal";
import { createQuery, DEFAULT_TIMEOUT_MS, type PostgresPool } from "./query.ts";
import { createWriter, LEASE_END, type Lease } from "./writer.ts";

/** What {@link createPostgresStore} takes. */
export interface PostgresStoreOptions {
  /** The host's `pg` pool. The store holds no connection between statements, and never ends the pool. */
  readonly pool: PostgresPool;
  /** Whose conversations these are. The store can reach no one else's. */
  readonly tenant: string;
  /** How long a writer may be silent before another can take its conversation over. Default: 15,000. */
  readonly leaseMs?: number;
  /** How long a statement waits for a database that is slow or away. Default: 30,000. */
  readonly timeoutMs?: number;
}

// Both statements that take a lease also succeed for the writer that has it, since they may be sent twice.
const CREATE = `
  WITH held AS (
    INSERT INTO windlass_rollouts AS r (tenant, id, writer, lease_until, parent_id, cwd, next_seq, updated_at)
    VALUES ($1, $2, $3, ${LEASE_END}, $5, $6, 1, now())
    ON CONFLICT (tenant, id) DO UPDATE SET lease_until = excluded.lease_until WHERE r.writer = excluded.writer
    RETURNING tenant, id
  ), stored AS (
    INSERT INTO windlass_records SELECT tenant, id, 0, $7 FROM held ON CONFLICT DO NOTHING
  )
  SELECT 1 FROM held`;
const TAKE = `
  WITH held AS (
    UPDATE windlass_rollouts SET writer = $3, lease_until = ${LEASE_END}
    WHERE tenant = $1 AND id = $2 AND (writer IS NULL OR writer = $3 OR lease_until < now())
    RETURNING next_seq
  )
  SELECT (SELECT next_seq FROM held) AS next FROM windlass_rollouts WHERE tenant = $1 AND id = $2`;
// It gives no row for an unknown conversation, and one null when there is no record from $3 on.
const READ = `
  SELECT record FROM windlass_rollouts r
  LEFT JOIN windlass_records c ON c.tenant = $1 AND c.id = $2 AND seq >= $3
  WHERE r.tenant = $1 AND r.id = $2 ORDER BY seq`;
// The time comes as text, because the host may have changed how its pool parses timestamps.
const LIST = `
  SELECT (SELECT record FROM windlass_records WHERE tenant = r.tenant AND id = r.id AND seq = 0) AS header,
    to_char(updated_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS updated
  FROM windlass_rollouts r
  WHERE tenant = $1 AND parent_id = $2 AND next_seq > 1 AND ($3::text IS NULL OR cwd = $3)
  ORDER BY updated_at DESC LIMIT $4`;

/** Whether PostgreSQL can keep this as a key. It would store two different lone surrogates as the same character. */
function isKey(value: unknown): boolean {
  return typeof value === "string" && /^[^\0\p{Surrogate}]{1,256}$/u.test(value);
}

function checkKey(name: string, value: string): void {
  if (isKey(value)) return;
  throw new WindlassError(
    "invalid_argument",
    `The ${name} must be well-formed text of 1 to 256 characters without NUL, but it is ${JSON.stringify(value)}.`,
  );
}

function checkDuration(name: string, value: number): void {
  if (Number.isInteger(value) && value > 0 && value <= MAX_TIMER_MS) return;
  throw new WindlassError(
    "invalid_argument",
    `${name} must be a whole number from 1 to ${MAX_TIMER_MS}, not ${value}.`,
  );
}

/** Keeps one tenant's conversations in PostgreSQL. It costs nothing to make, so one for each request is fine. */
export function createPostgresStore(options: PostgresStoreOptions): RolloutStore {
  const { pool, tenant, leaseMs = 15_000, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  checkKey("tenant", tenant);
  checkDuration("leaseMs", leaseMs);
  checkDuration("timeoutMs", timeoutMs);
  const query = createQuery(pool, timeoutMs);
  const newLease = (id: string): Lease => [tenant, id, randomUUID(), leaseMs];
  const notFound = (id: string): WindlassError =>
    new WindlassError("not_found", `There is no conversation ${JSON.stringify(id)}.`);

  async function read(id: string, { from = 0 }: { readonly from?: number } = {}): Promise<unknown[]> {
    if (!isKey(id)) throw notFound(id);
    const rows = await query<{ record: string | null }>(`read conversation ${id}`, READ, [tenant, id, from]);
    if (rows.length === 0) throw notFound(id);
    // A damaged row keeps its place, and the session skips it with a warning.
    return rows.flatMap(({ record }) => (record === null ? [] : [parseJson(record)]));
  }

  return {
    async create(header) {
      const { id, parentId = "", cwd } = header;
      checkKey("conversation's id", id);
      const lease = newLease(id);
      const held = await query(`create conversation ${id}`, CREATE, [...lease, parentId, cwd, JSON.stringify(header)]);
      if (held.length === 0) throw new WindlassError("storage", `Conversation ${id} exists already.`);
      return createWriter(query, lease, 1);
    },
    async open(id, { from = 0 } = {}) {
      const lease = newLease(id);
      const [row] = isKey(id) ? await query<{ next: number | null }>(`open conversation ${id}`, TAKE, [...lease]) : [];
      if (!row) throw notFound(id);
      if (row.next === null) {
        throw new WindlassError("rollout_locked", `Conversation ${id} is open in another session.`, {
          hint: `Close it there first, or fork it. If it was killed there, it is free within ${leaseMs / 1000} seconds.`,
        });
      }
      const next = Number(row.next);
      const writer = createWriter(query, lease, next);
      try {
        // Only a statement that starts after the lease was taken is sure to see the former writer's last records.
        return { records: from === next ? [] : await read(id, { from }), writer };
      } catch (error) {
        // If this fails too, the lease runs out by itself.
        await Promise.allSettled([writer.close()]);
        throw error;
      }
    },
    read,
    async list({ cwd, limit, parentId = "" } = {}) {
      const values = [tenant, parentId, cwd, limit === Infinity ? null : limit];
      const rows = await query<{ header: string; updated: string }>("list conversations", LIST, values);
      return rows.flatMap((row) => {
        const header = parseJson(row.header) as RolloutHeader | undefined;
        if (header?.type !== "session") return [];
        const { type: _type, version: _version, ...summary } = header;
        return { ...summary, updatedAt: row.updated };
      });
    },
  };
}
