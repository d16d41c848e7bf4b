// What the API and the workers both need: the tenants, their stores and their checkouts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createPostgresStore, migratePostgres } from "@windlass/postgres";
import pg from "pg";

for (const name of ["DATA_DIR", "DATABASE_URL", "TEMPORAL_ADDRESS"]) {
  if (!process.env[name]) throw new Error(`${name} is not set. To try the service out, run start.mjs.`);
}

/** A folder that the API and all the workers share. */
export const dataDir = process.env.DATA_DIR;

/** Each tenant's `token`, `repository`, `baseUrl`, `model` and `apiKey`, by name. */
export const tenants = new Map(Object.entries(JSON.parse(readFileSync(join(dataDir, "tenants.json"), "utf8"))));

/** The process's connections to PostgreSQL. */
export const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await migratePostgres(pool);

/** A store that reaches only this tenant's conversations. */
export const storeOf = (tenant) => createPostgresStore({ pool, tenant });

/** Each conversation has a clone of its own. An agent sees the repository that it works in, and none beside it. */
export const checkoutOf = ({ tenant, id }) => join(dataDir, "checkouts", tenant, id);
