// Starts throwaway servers on loopback, and ends them again.
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

/** Debian keeps PostgreSQL's programs off PATH, in one folder for each version. */
const DEBIAN = "/usr/lib/postgresql";
const folders = [
  ...(process.env.PATH ?? "").split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
];
const find = (program) => folders.map((folder) => join(folder, program)).find(existsSync);

const INSTALL = {
  git: "apt-get install git",
  postgres: "apt-get install postgresql, or micromamba install -c conda-forge postgresql",
  temporal: "micromamba install -c conda-forge temporalio-cli",
  ...(process.platform === "linux" && { bwrap: "apt-get install bubblewrap" }),
};

/** One line for each program that is missing, with the command that installs it. */
export function missingPrograms() {
  const missing = Object.entries(INSTALL).filter(([program]) => !find(program));
  return missing.map(([program, command]) => `${program} is not on PATH. Install it with: ${command}`);
}

/** A function for each running process that ends it. */
const running = new Set();
let isStopping = false;

/** Starts a process, and gives it with the match once it has printed `ready`. */
export function launch(command, args, { ready, env, stopSignal = "SIGKILL" }) {
  if (isStopping) throw new Error("The service is stopping.");
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] });
  const stop = () => child.kill(stopSignal) && once(child, "exit");
  running.add(stop);
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        output = output.slice(-4000) + text;
        const match = ready.exec(output);
        if (match) resolve({ child, match });
      });
    }
    child.once("error", reject).once("close", () => {
      running.delete(stop);
      reject(new Error(`${[command, ...args].join(" ")} ended before it was ready:\n${output}`));
    });
  });
}

/** Ends every process, the latest first. */
export async function stopAll() {
  isStopping = true;
  for (const stop of [...running].reverse()) await stop();
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

/** Gives the connection string. */
export async function startPostgres(dataDir) {
  // PostgreSQL refuses to run as root, so root runs it under another id in a user namespace.
  const [command, ...prefix] = process.getuid() === 0 ? ["unshare", "--map-user=1", "--map-group=1"] : ["env"];
  const [data, passwordFile, password] = [join(dataDir, "postgres"), join(dataDir, "password"), randomUUID()];
  writeFileSync(passwordFile, password);
  const flags = ["--username=service", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-sync"];
  await promisify(execFile)(command, [...prefix, find("initdb"), ...flags, "--pwfile", passwordFile, data]);
  const port = await freePort();
  await launch(command, [...prefix, find("postgres"), "-D", data, "-h", "127.0.0.1", "-p", port, "-k", ""], {
    ready: /ready to accept connections/,
    stopSignal: "SIGQUIT",
  });
  return `postgres://service:${password}@127.0.0.1:${port}/postgres`;
}

/** Gives the address. */
export async function startTemporal(dataDir) {
  const port = await freePort();
  const place = ["--ip", "127.0.0.1", "--port", port, "--db-filename", join(dataDir, "temporal.db")];
  const noUpdateCheck = ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"];
  await launch("temporal", ["server", "start-dev", "--headless", ...place, ...noUpdateCheck], { ready: /Server: / });
  return `127.0.0.1:${port}`;
}
