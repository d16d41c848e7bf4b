import { type Environment, WindlassError } from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import type { AuthCommand } from "./options.ts";

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 64 * 1024;

async function run(
  { command, args = [] }: AuthCommand,
  env: Environment | undefined,
  signal: AbortSignal,
): Promise<string> {
  const { execFile } = await import("node:child_process");
  return new Promise<string>((resolve, reject) => {
    const limits = { timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, killSignal: "SIGKILL" } as const;
    const child = execFile(command, args, { env, signal, ...limits }, (error, stdout, stderr) => {
      const token = stdout.trim();
      if (!error && /^[ -~]+$/.test(token)) return resolve(token);
      let problem = token ? "printed something other than one token" : "printed no token";
      if (error?.killed) problem = `did not finish in ${TIMEOUT_MS / 1000} s`;
      else if (error) problem = `failed (${error.code ?? error.signal})`;
      // Node's own error lists the arguments, and a traced script repeats its output on stderr.
      const said = [...args.filter((arg) => arg.length > 11), ...token.split(/\s+/).filter(Boolean)]
        .reduce((text, secret) => text.replaceAll(secret, "…"), stderr.trim())
        .slice(-300);
      reject(
        new WindlassError("auth", `The auth command ${command} ${problem}${said ? `: ${said}` : "."}`, {
          hint: "Run it by hand. It must print the token and nothing else.",
        }),
      );
    });
    child.stdin?.end();
  });
}

/** Makes a function that runs the command for a token. Callers at the same time share a run, which ends with the last. */
export function createTokenFetcher(command: AuthCommand, env?: Environment): (signal: AbortSignal) => Promise<string> {
  let running: { token: Promise<string>; stop: AbortController; waiting: number } | undefined;
  return async (signal) => {
    if (signal.aborted) throw abortError(signal);
    if (!running) {
      const stop = new AbortController();
      running = { token: run(command, env, stop.signal), stop, waiting: 0 };
    }
    const shared = running;
    shared.waiting++;
    let onAbort = (): void => {};
    try {
      return await new Promise<string>((resolve, reject) => {
        onAbort = () => reject(abortError(signal));
        signal.addEventListener("abort", onAbort);
        shared.token.then(resolve, reject);
      });
    } finally {
      signal.removeEventListener("abort", onAbort);
      if (--shared.waiting === 0) {
        running = undefined;
        shared.stop.abort();
      }
    }
  };
}
