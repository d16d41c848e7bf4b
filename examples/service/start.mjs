// Starts the whole service on loopback, with two made-up tenants. Ctrl+C stops it and removes its data.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, missingPrograms, startPostgres, startTemporal, stopAll } from "./dev/servers.mjs";
import { createTenant } from "./dev/tenant.mjs";

const missing = missingPrograms();
if (missing.length > 0) {
  console.error(missing.join("\n"));
  process.exit(1);
}

const dataDir = realpathSync(mkdtempSync(join(tmpdir(), "windlass-service-")));
let isStopping = false;

async function stop(error) {
  if (isStopping) return;
  isStopping = true;
  if (error) console.error(error.message);
  await stopAll();
  rmSync(dataDir, { recursive: true, force: true, maxRetries: 5 });
  process.exit(error ? 1 : 0);
}
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stop());

/** Runs one of the service's programs. If it is killed, another takes its place. */
async function supervise(file, env) {
  const { child, match } = await launch(process.execPath, [join(import.meta.dirname, file)], {
    env,
    ready: /^.* is ready.*$/m,
  });
  console.log(match[0]);
  child.stderr.pipe(process.stderr, { end: false });
  child.once("exit", (code) => {
    if (code) void stop(new Error(`${file} failed.`));
    else supervise(file, env).catch(stop);
  });
  return match[0];
}

try {
  const tenants = { acme: await createTenant(dataDir, "acme"), globex: await createTenant(dataDir, "globex") };
  writeFileSync(join(dataDir, "tenants.json"), JSON.stringify(tenants, null, 2));
  const env = { DATA_DIR: dataDir, TMPDIR: join(dataDir, "tmp") };
  mkdirSync(env.TMPDIR);
  [env.DATABASE_URL, env.TEMPORAL_ADDRESS] = await Promise.all([startPostgres(dataDir), startTemporal(dataDir)]);

  const [api] = await Promise.all(["api.mjs", "worker.mjs", "worker.mjs"].map((file) => supervise(file, env)));
  console.log(`
Paste this into another terminal:

export API=${api.split(" ").at(-1)} DATA_DIR=${dataDir}
export ACME=${tenants.acme.token} GLOBEX=${tenants.globex.token}`);
} catch (error) {
  await stop(error);
}
