import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** A PostgreSQL server on loopback, with data of its own. */
export interface PostgresServer {
  /** A connection string for its superuser. It stays the same after a restart. */
  readonly url: string;
  /** Ends the server as a crash would, waits `downMs`, and starts it again on the same data. */
  restart(downMs?: number): Promise<void>;
  /** Ends the server, and removes its files. */
  stop(): Promise<void>;
}

/** PostgreSQL refuses to run as root, so root runs it under another id in a user namespace. */
function asUser(program: string, args: string[]): [string, string[]] {
  return process.getuid?.() === 0 ? ["unshare", ["--map-user=1", "--map-group=1", program, ...args]] : [program, args];
}

/** A loopback port that is free now, for a server that cannot choose its own. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Runs the server until the returned function is called, or this process exits. */
async function serve(data: string, port: number): Promise<() => Promise<void>> {
  const child = spawn(...asUser("postgres", ["-D", data, "-h", "127.0.0.1", "-p", String(port), "-k", ""]), {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = new Promise((resolve) => child.once("close", resolve));
  const kill = (): void => void child.kill("SIGQUIT");
  process.once("exit", kill);
  let log = "";
  await new Promise<void>((resolve, reject) => {
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      log = log.slice(-4000) + text;
      if (log.includes("ready to accept connections")) resolve();
    });
    child.once("error", reject);
    child.once("close", () => reject(new Error(`postgres ended before it was ready:\n${log}`)));
  });
  return async () => {
    process.off("exit", kill);
    kill();
    await ended;
  };
}

/** Starts `postgres` from PATH, with its default settings. */
export async function startPostgres(): Promise<PostgresServer> {
  const home = mkdtempSync(join(tmpdir(), "windlass-postgres-"));
  const remove = (): void => rmSync(home, { recursive: true, force: true });
  try {
    const [data, passwordFile, password] = [join(home, "data"), join(home, "password"), randomUUID()];
    writeFileSync(passwordFile, password);
    const flags = "--username=windlass --auth=scram-sha-256 --encoding=UTF8 --locale=C --no-sync".split(" ");
    await promisify(execFile)(...asUser("initdb", [...flags, "--pwfile", passwordFile, data]));
    const port = await freePort();
    let end = await serve(data, port);
    return {
      url: `postgres://windlass:${password}@127.0.0.1:${port}/postgres`,
      async restart(downMs = 0) {
        await end();
        await new Promise((resolve) => setTimeout(resolve, downMs));
        end = await serve(data, port);
      },
      async stop() {
        await end();
        remove();
      },
    };
  } catch (error) {
    remove();
    throw error;
  }
}
