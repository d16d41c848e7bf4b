import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { run } from "./workspace.mjs";

const VERDACCIO = "verdaccio@6.1.6";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/**
 * Starts a registry on loopback that has no upstream, and stops it on exit. Returns two environments: in `publishing`
 * it is the only registry, and in `installing` it serves the @windlass scope.
 */
export async function startLocalRegistry(folder) {
  mkdirSync(folder);
  run(folder, ["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", VERDACCIO]);
  const host = `127.0.0.1:${await freePort()}`;
  const config = {
    storage: "storage",
    listen: host,
    web: { enable: false },
    packages: { "@windlass/*": { access: "$all", publish: "$all" } },
    log: { type: "stdout", level: "error" },
  };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(config));
  const server = spawn(join(folder, "node_modules/.bin/verdaccio"), ["--config", "config.yaml"], {
    cwd: folder,
    stdio: "ignore",
  });
  process.on("exit", () => server.kill());
  server.unref();
  for (let tries = 0; !(await fetch(`http://${host}/-/ping`).catch(() => false)); tries++) {
    if (tries === 300 || server.exitCode !== null) throw new Error("The local registry did not start.");
    await sleep(100);
  }
  // This replaces the user's own npmrc, so no real token is at hand during a rehearsal.
  const usual = run(folder, ["npm", "config", "get", "registry"]).trim();
  const npmrc = join(folder, "npmrc");
  writeFileSync(npmrc, `registry=${usual}\n@windlass:registry=http://${host}/\n//${host}/:_authToken=rehearsal\n`);
  const installing = { npm_config_userconfig: npmrc, NPM_CONFIG_USERCONFIG: npmrc };
  // Changesets takes the registry from the environment, not from the npmrc.
  return {
    installing,
    publishing: { ...installing, npm_config_registry: `http://${host}/`, npm_config_provenance: "false" },
  };
}
