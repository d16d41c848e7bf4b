import { type RolloutWriter, WindlassError } from "@windlass/protocol";
import type { Query } from "./query.ts";

/** One writer's hold on a conversation. These are the parameters $1 to $4 of every statement that uses it. */
export type Lease = readonly [tenant: string, id: string, writer: string, leaseMs: number];

/** When a lease that is renewed now runs out. Only the database's clock counts, so workers' clocks may differ. */
export const LEASE_END = "now() + $4::integer * interval '1 millisecond'";

const HELD = "tenant = $1 AND id = $2 AND writer = $3";
const RENEW = `UPDATE windlass_rollouts SET lease_until = ${LEASE_END} WHERE ${HELD} RETURNING 1`;
const RELEASE = `UPDATE windlass_rollouts SET writer = NULL WHERE ${HELD}`;
// One statement checks the lease and stores the records, so a takeover falls wholly before or after it. The second
// position that it accepts is that of a repeat. JSON holds no raw line break, so those separate the records.
const APPEND = `
  WITH held AS (
    UPDATE windlass_rollouts SET next_seq = $6, updated_at = now(), lease_until = ${LEASE_END}
    WHERE ${HELD} AND next_seq IN ($5, $6) RETURNING tenant, id
  ), stored AS (
    INSERT INTO windlass_records
    SELECT tenant, id, $5 + n - 1, record FROM held, unnest(string_to_array($7, chr(10))) WITH ORDINALITY AS r (record, n)
    ON CONFLICT DO NOTHING
  )
  SELECT 1 FROM held`;

/** The writer for a lease that has just been taken. `start` is the position of the next record. */
export function createWriter(query: Query, lease: Lease, start: number): RolloutWriter {
  const [tenant, id, writer, leaseMs] = lease;
  let next = start;
  /** The position of the latest append, which a caller may repeat. */
  let latest: number | undefined;
  let closed = false;
  let renewing = false;

  async function renew(): Promise<void> {
    if (renewing) return;
    renewing = true;
    // A failed renewal can only lose the lease, and each append checks that it is still held.
    const held = await query(`renew the lease on conversation ${id}`, RENEW, [...lease]).catch(() => undefined);
    if (held?.length === 0) clearInterval(heartbeat);
    renewing = false;
  }
  const heartbeat = setInterval(renew, leaseMs / 3).unref();

  return {
    async append(records, seq) {
      if (closed) throw new WindlassError("storage", `Could not write conversation ${id}: its writer is closed.`);
      const end = seq + records.length;
      if (seq === latest && end === next) return;
      const lines = records.map((record) => JSON.stringify(record)).join("\n");
      const held = seq === next ? await query(`write conversation ${id}`, APPEND, [...lease, seq, end, lines]) : [];
      if (held.length === 0) {
        throw new WindlassError("rollout_locked", `Conversation ${id} has been taken over by another process.`, {
          hint: "Resume it again to go on from its latest state.",
        });
      }
      latest = seq;
      next = end;
    },
    async close() {
      if (closed) return;
      closed = true;
      clearInterval(heartbeat);
      await query(`release conversation ${id}`, RELEASE, [tenant, id, writer]);
    },
  };
}
