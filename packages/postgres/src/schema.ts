import { WindlassError } from "@windlass/protocol";
import { createQuery, DEFAULT_TIMEOUT_MS, type PostgresPool, type Query } from "./query.ts";

/** The SQL of each schema version, in order, for hosts with a migration tool of their own. Entries never change. */
export const POSTGRES_MIGRATIONS: readonly string[] = [
  `CREATE TABLE windlass_migrations (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());

CREATE TABLE windlass_rollouts (
  tenant text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  -- Empty unless the conversation works for another one.
  parent_id text COLLATE "C" NOT NULL,
  cwd text,
  next_seq integer NOT NULL,
  updated_at timestamptz NOT NULL,
  -- The one writer that may append. After lease_until, another may take its place.
  writer uuid,
  lease_until timestamptz NOT NULL,
  PRIMARY KEY (tenant, id)
);
CREATE INDEX windlass_rollouts_latest ON windlass_rollouts (tenant, parent_id, updated_at DESC);

CREATE TABLE windlass_records (
  tenant text COLLATE "C" NOT NULL,
  id text COLLATE "C" NOT NULL,
  seq integer NOT NULL,
  -- JSON. It is kept as text because jsonb refuses NUL and lone surrogates, and changes the order of keys.
  record text NOT NULL,
  PRIMARY KEY (tenant, id, seq),
  FOREIGN KEY (tenant, id) REFERENCES windlass_rollouts ON DELETE CASCADE
);

INSERT INTO windlass_migrations (version) VALUES (1);`,
];

const ACTION = "set up the tables";

async function storedVersion(query: Query): Promise<number> {
  const [database] = await query<{ encoding: string; migrated: boolean }>(
    ACTION,
    "SELECT current_setting('server_encoding') AS encoding, to_regclass('windlass_migrations') IS NOT NULL AS migrated",
  );
  // SQL_ASCII stores bytes as they come. Any other encoding would refuse a conversation at its first foreign letter.
  if (database?.encoding !== "UTF8" && database?.encoding !== "SQL_ASCII") {
    throw new WindlassError(
      "storage",
      `The database's encoding is ${database?.encoding}, which cannot hold all text.`,
      {
        hint: "Create the database with ENCODING 'UTF8'.",
      },
    );
  }
  if (!database.migrated) return 0;
  const [latest] = await query<{ version: number }>(ACTION, "SELECT max(version) AS version FROM windlass_migrations");
  return Number(latest?.version);
}

/**
 * Creates or upgrades the tables, in the first schema of the pool's `search_path`. Any number of processes may call
 * it at once. When the tables are up to date it only reads.
 */
export async function migratePostgres(pool: PostgresPool): Promise<void> {
  const query = createQuery(pool, DEFAULT_TIMEOUT_MS);
  let version = await storedVersion(query);
  while (version < POSTGRES_MIGRATIONS.length) {
    try {
      // Statements that are sent together run as one transaction, so a version is applied whole or not at all.
      await query(ACTION, `SELECT pg_advisory_xact_lock(hashtext('windlass')); ${POSTGRES_MIGRATIONS[version]}`);
      version++;
    } catch (error) {
      // It also fails when another process has just applied the same version.
      const reached = await storedVersion(query);
      if (reached <= version) throw error;
      version = reached;
    }
  }
  if (version > POSTGRES_MIGRATIONS.length) {
    throw new WindlassError("storage", `The tables are at version ${version}, which is newer than this release.`, {
      hint: "Upgrade @windlass/postgres.",
    });
  }
}
