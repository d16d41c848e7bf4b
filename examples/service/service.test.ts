import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { describeWith } from "@windlass/test-support/needs";
import { afterAll, beforeAll, expect, it } from "vitest";

const start = join(import.meta.dirname, "start.mjs");

it("says what to install when a program is missing", () => {
  const { status, stderr } = spawnSync(process.execPath, [start], { env: { PATH: "" }, encoding: "utf8" });
  expect(status).toBe(1);
  expect(stderr).toContain(
    "temporal is not on PATH. Install it with: micromamba install -c conda-forge temporalio-cli",
  );
});

describeWith(["postgres", "temporal", "sandbox"], "the service", () => {
  let service: ChildProcessWithoutNullStreams;
  let output = "";
  const printed = (name: string) => new RegExp(`${name}=(\\S+)`).exec(output)?.[1] ?? "";
  const workers = () => [...output.matchAll(/Worker (\d+) is ready/g)].map((match) => Number(match[1]));

  beforeAll(async () => {
    service = spawn(process.execPath, [start]);
    await new Promise((resolve, reject) => {
      for (const stream of [service.stdout, service.stderr]) {
        stream.setEncoding("utf8").on("data", (text) => {
          output += text;
          if (/GLOBEX=\S+\n/.test(output)) resolve(output);
        });
      }
      service.once("close", () => reject(new Error(output)));
    });
  });
  afterAll(async () => {
    if (service.kill()) await once(service, "exit");
  });

  function send(tenant: string, path: string, body?: unknown, headers = {}) {
    return fetch(`${printed("API")}/conversations${path}`, {
      headers: { authorization: `Bearer ${printed(tenant)}`, ...headers },
      ...(body !== undefined && { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) }),
    });
  }

  async function call(...args: Parameters<typeof send>) {
    const response = await send(...args);
    const text = await response.text();
    expect(response.status, text + output).toBe(200);
    return JSON.parse(text);
  }

  /** A turn's events after this cursor. It hangs up when the turn is suspended. */
  async function follow(tenant: string, { id, turnId }, after = 0) {
    const response = await send(tenant, `/${id}/turns/${turnId}`, undefined, { "last-event-id": String(after) });
    expect(response.headers.get("content-type")).toBe("text/event-stream");
    const input = Readable.fromWeb(response.body as never);
    const events: { type: string; text?: string; cursor: number }[] = [];
    let cursor = 0;
    for await (const line of createInterface({ input })) {
      if (line.startsWith("id: ")) cursor = Number(line.slice(4));
      if (line.startsWith("data: ")) events.push({ ...JSON.parse(line.slice(6)), cursor });
      if (events.at(-1)?.type === "turn.suspended") break;
    }
    input.destroy();
    return events;
  }

  /** Gives the answer to a prompt, which is the result of the scripted model's last call. */
  async function ask(tenant: string, prompt: string, id?: string) {
    const turn = { id, ...(await call(tenant, id ? `/${id}/turns` : "", { prompt })) };
    const last = (await follow(tenant, turn)).at(-1);
    expect(last).toMatchObject({ type: "turn.completed" });
    return { id: turn.id as string, turnId: turn.turnId as string, text: last?.text };
  }

  it("keeps a tenant's agent from another's checkout, key, temporary files and conversations", async () => {
    const dataDir = printed("DATA_DIR");
    const theirs = await ask("GLOBEX", '$ echo globex-scratch | tee /tmp/a > "$TMPDIR/b"; cat README.md /tmp/a');
    expect(theirs.text).toContain("private code of globex.\nglobex-scratch");
    const { apiKey, token } = JSON.parse(readFileSync(join(dataDir, "tenants.json"), "utf8")).globex;
    const password = readFileSync(join(dataDir, "password"), "utf8");

    const search = `grep -rlaE 'globe[x]' ${dataDir} /tmp | sed 's/^/found:/'`;
    const files = `README.md ${dataDir}/{tenants.json,password} ${dataDir}/checkouts/*/${theirs.id}/README.md /tmp/a`;
    const mine = await ask("ACME", `$ ${search}; cat ${files}; env`);
    expect(mine.text).toContain("private code of acme");
    for (const secret of ["globex", apiKey, token, password, "found:", "[secret]"]) {
      expect(mine.text).not.toContain(secret);
    }
    const outside = await ask("ACME", `# cat ${dataDir}/tenants.json`, mine.id);
    expect(outside.text).toContain("This service allows nothing outside the sandbox.");

    expect((await call("ACME", "")).map(({ id }) => id)).toEqual([mine.id]);
    const attempts = [
      send("ACME", `/${theirs.id}/turns/${theirs.turnId}`),
      send("ACME", `/${theirs.id}/approvals`),
      send("ACME", `/${theirs.id}/approvals/any`, { decision: "once" }),
      send("ACME", `/${theirs.id}/turns`, { prompt: "$ cat README.md" }),
      send("ACME", `/${theirs.id}/cancel`, {}),
    ];
    expect((await Promise.all(attempts)).map(({ status }) => status)).toEqual([404, 404, 404, 404, 404]);
  });

  it("answers a bad request with its cause", async () => {
    const answers = await Promise.all([
      send("NOBODY", ""),
      send("ACME", "", "{"),
      send("ACME", "", { prompt: " " }),
      send("ACME", "", { prompt: "x".repeat(1_000_000) }),
      send("ACME", "/a%2F../approvals"),
      send("ACME", "/a/nothing"),
    ]);
    expect(await Promise.all(answers.map(async (answer) => `${answer.status} ${await answer.text()}`))).toEqual(
      [/401.*token/, /400.*JSON/, /400.*prompt/, /400.*1000000 bytes/, /400.*id must be/, /404.*no route/].map((text) =>
        expect.stringMatching(text),
      ),
    );
  });

  it("cancels a running command", async () => {
    const turn = await call("ACME", "", { prompt: "$ touch started; sleep 60" });
    const started = join(printed("DATA_DIR"), "checkouts/acme", turn.id, "started");
    await expect.poll(() => existsSync(started), { timeout: 30_000 }).toBe(true);
    await call("ACME", `/${turn.id}/cancel`, {});
    expect((await follow("ACME", turn)).at(-1)).toMatchObject({ type: "turn.failed", error: { code: "cancelled" } });
  });

  it("fixes an issue, with an approval that comes after both workers were killed", async () => {
    const dataDir = printed("DATA_DIR");
    const tracker = join(dataDir, "acme-tracker.jsonl");
    const turn = await call("ACME", "", { prompt: "add(1, 2) gives -1." });
    const before = await follow("ACME", turn);
    expect(readFileSync(join(dataDir, "checkouts/acme", turn.id, "add.mjs"), "utf8")).toContain("a + b");
    expect([before.at(-1)?.type, existsSync(tracker)]).toEqual(["turn.suspended", false]);

    expect(workers()).toHaveLength(2);
    for (const pid of workers()) process.kill(pid, "SIGKILL");
    const [pending] = await call("ACME", `/${turn.id}/approvals`);
    expect(pending.request).toMatchObject({ kind: "tool", name: "close_issue" });
    await call("ACME", `/${turn.id}/approvals/${pending.id}`, { decision: "once" });

    const after = await follow("ACME", turn, before.length);
    expect(after.at(-1)).toMatchObject({ type: "turn.completed", text: "The issue is closed." });
    const cursors = [...before, ...after].map(({ cursor }) => cursor);
    expect(cursors).toEqual(cursors.map((_, index) => index + 1));
    expect(readFileSync(tracker, "utf8")).toBe('{"comment":"add() subtracted. It now adds."}\n');
  }, 120_000);

  it("ends its workers and removes its data when it is stopped", async () => {
    service.kill("SIGINT");
    expect(await once(service, "exit")).toEqual([0, null]);
    expect(existsSync(printed("DATA_DIR"))).toBe(false);
    for (const pid of workers()) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });
});
