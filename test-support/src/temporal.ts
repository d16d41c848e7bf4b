import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "./postgres.ts";

/** Temporal's development server on loopback, with data of its own. */
export interface TemporalServer {
  /** The host and port. They stay the same after a restart. */
  readonly address: string;
  /** Ends the server as a crash would, waits `downMs`, and starts it again on the same data. */
  restart(downMs?: number): Promise<void>;
  /** Ends the server, and removes its files. */
  stop(): Promise<void>;
}

/** The first turns off the check for updates. The others keep the server from delaying tasks on purpose. */
const SETTINGS = [
  "frontend.enableServerVersionCheck=false",
  'history.timerProcessorMaxTimeShift="1ms"',
  "history.transferProcessorMaxPollRPS=1000",
];

/** Runs the server until the returned function is called, or this process exits. */
async function serve(home: string, port: number): Promise<() => Promise<void>> {
  const flags = ["--headless", "--ip", "127.0.0.1", "--port", String(port), "--db-filename", join(home, "data.db")];
  const settings = SETTINGS.flatMap((setting) => ["--dynamic-config-value", setting]);
  const child = spawn(
    "temporal",
    [
      "server",
      "start-dev",
      ...flags,
      "--sqlite-pragma",
      "journal_mode=WAL",
      "--sqlite-pragma",
      "synchronous=OFF",
      ...settings,
    ],
    { env: { PATH: process.env.PATH, HOME: home, TEMPORAL_VERSION_CHECK_DISABLED: "1" } },
  );
  const ended = new Promise((resolve) => child.once("close", resolve));
  const kill = (): void => void child.kill("SIGKILL");
  process.once("exit", kill);
  let log = "";
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        log = log.slice(-4000) + text;
        if (/Server: +\S+:\d+/.test(log)) resolve();
      });
    }
    child.once("error", reject);
    child.once("close", () => reject(new Error(`temporal ended before it was ready:\n${log}`)));
  });
  return async () => {
    process.off("exit", kill);
    kill();
    await ended;
  };
}

/** Starts `temporal` from PATH. */
export async function startTemporal(): Promise<TemporalServer> {
  const home = mkdtempSync(join(tmpdir(), "windlass-temporal-"));
  const remove = (): void => rmSync(home, { recursive: true, force: true });
  const port = await freePort();
  let end = await serve(home, port).catch((error) => {
    remove();
    throw error;
  });
  return {
    address: `127.0.0.1:${port}`,
    async restart(downMs = 0) {
      await end();
      await new Promise((resolve) => setTimeout(resolve, downMs));
      end = await serve(home, port);
    },
    async stop() {
      await end();
      remove();
    },
  };
}
