export type { PostgresPool } from "./query.ts";
export { migratePostgres, POSTGRES_MIGRATIONS } from "./schema.ts";
export { createPostgresStore, type PostgresStoreOptions } from "./store.ts";
