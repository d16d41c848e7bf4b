import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, vi } from "vitest";
import { KEY, request, run, serve } from "../requests.fixture.ts";

const shell = (script) => ({
  authCommand: { command: "/bin/sh", args: ["-c", script] },
  env: { PATH: process.env.PATH, KEY, FILE: join(tempDir({ runs: "" }), "runs") },
});
const COUNTING = 'echo >> "$FILE"; echo "token-number-$(grep -c "" "$FILE")"';

describe("an auth command", () => {
  it("runs once for many requests, and again when its token is refused", async () => {
    const { server, provider, client } = await serve(["a", "b", { status: 401 }, "c"], shell(COUNTING));
    await Promise.all([run(client), run(client)]);
    const before = provider.secrets();
    expect(await run(client)).toMatchObject({ text: "c", retries: [] });
    expect(server.requests.map(({ headers }) => headers.authorization.at(-1))).toEqual(["1", "1", "1", "2"]);
    expect([before, provider.secrets()]).toEqual([["token-number-1"], ["token-number-1", "token-number-2"]]);
  });

  it("gets one second chance", async () => {
    const { server, client } = await serve(() => ({ status: 401 }), shell(COUNTING));
    expect([(await run(client)).error.code, server.requests.length]).toEqual(["auth", 2]);
  });

  it.each([
    ['echo "$KEY"; echo "log in first, $KEY" >&2; exit 3', "failed (3): log in first"],
    ["true", "printed no token"],
    ['echo Welcome; echo "$KEY"', "other than one token"],
  ])("fails clearly, without its output: %s", async (script, words) => {
    const { server, client } = await serve([], shell(script));
    const { error } = await run(client);
    expect([error.code, server.totalSockets]).toEqual(["auth", 0]);
    expect(error.message).toContain(words);
    expect(inspect(error)).not.toContain(KEY);
  });

  it("is ended by cancelling", async () => {
    const options = shell('echo $$ > "$FILE"; exec sleep 600');
    const { client } = await serve([], options);
    const stop = new AbortController();
    const outcome = run(client, request(), stop.signal);
    const pid = await vi.waitUntil(() => Number(readFileSync(options.env.FILE, "utf8")), 30_000);
    stop.abort();
    expect((await outcome).error.code).toBe("cancelled");
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 30_000);
  });
});
