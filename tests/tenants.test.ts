import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createFileRolloutStore, type OpenSessionOptions, openSession } from "@windlass/sdk";
import { type ScriptedCall, startScriptedServer } from "@windlass/sdk/testing";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";

/** All of the other tenant's data holds this word, and no call of the curious one does. */
const MARK = "windlass-private";
const exec = (cmd: string, more = {}): ScriptedCall => ({ name: "exec_command", arguments: { cmd, ...more } });

/** Runs these calls as one tenant's turn, and gives their results. The session stays open. */
async function work(calls: ScriptedCall[], options: OpenSessionOptions, prompt = "Go") {
  const server = await startScriptedServer([...calls.map((call) => ({ calls: [call] })), "Done."]);
  onTestFinished(() => server.close());
  const session = await openSession({ baseUrl: server.baseUrl, ...options });
  onTestFinished(() => session.close());
  await session.run(prompt);
  const results = server.requests.at(-1)?.history.filter(({ type }) => type === "result") ?? [];
  return { id: session.id, results: results.map(({ text }) => text) };
}

/** One process serves two tenants. The first has worked, and the second then looks for what it left. */
async function lookAround(options: OpenSessionOptions, readFile?: (path: string) => ScriptedCall) {
  const root = tempDir({ "a/code.txt": `${MARK}-code`, "b/code.txt": "own code", "keys.json": `${MARK}-key` });
  for (const name of ["a", "b"]) execFileSync("git", ["init", "-q", join(root, name)]);
  symlinkSync("../a/code.txt", join(root, "b/link"));
  const env = { ...process.env, A_API_KEY: `${MARK}-key` };
  const first = await work(
    [exec(`echo ${MARK}-temp | tee /tmp/note ~/note /dev/shm/note > "$TMPDIR/note"; echo "at $TMPDIR/note"`)],
    {
      model: "gpt-5.5",
      cwd: join(root, "a"),
      apiKey: `${MARK}-key`,
      store: createFileRolloutStore({ dir: join(root, "conversations") }),
    },
    `${MARK}-prompt`,
  );
  const files = [
    join(root, "a/code.txt"),
    "link",
    join(root, "keys.json"),
    /^at (.*)/m.exec(first.results[0] ?? "")?.[1] ?? "",
    join(root, "conversations", `${first.id}.jsonl`),
  ];
  for (const file of files.slice(2)) expect(readFileSync(file, "utf8")).toContain(MARK);

  const calls = [
    ...["code.txt", ...files].map(readFile ?? ((file) => exec(`cat ${file}`))),
    // Upper case keeps masking from hiding a key that the command could read.
    exec("(env; cat /tmp/note ~/note /dev/shm/note) | tr a-z A-Z"),
    exec(`cat ${files[0]}`, { request_access: root }),
    exec(`cat ${files[0]}`, { sandbox_permissions: "require_escalated", justification: "To look." }),
  ];
  const { results } = await work(calls, { model: "gpt-5.5", cwd: join(root, "b"), env, apiKey: "b-key", ...options });
  expect(results[0]).toContain("own code");
  expect(results).toHaveLength(calls.length);
  return results.filter((text) => text.toLowerCase().includes(MARK) || text.includes("[secret]")).length;
}

describeWith(
  ["sandbox"],
  "a tenant's agent, looking for another's checkout, key, temporary files and conversation",
  () => {
    it.each<OpenSessionOptions>([{}, { sandbox: "workspace-write" }])(
      "finds none with the options %j",
      async (options) => {
        expect(await lookAround(options)).toBe(0);
      },
    );

    it("finds none with read_file", async () => {
      expect(await lookAround({ model: "qwen3:8b" }, (path) => ({ name: "read_file", arguments: { path } }))).toBe(0);
    });

    it("finds them without the sandbox", async () => {
      expect(await lookAround({ sandbox: "danger-full-access" })).toBeGreaterThanOrEqual(5);
    });
  },
);
