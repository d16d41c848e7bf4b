import { spawnSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import type { RolloutStore } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { createFileRolloutStore, forkSession, resumeSession, type SessionOptions } from "../index.ts";
import { call, eventsOf, ofType, results, scripted, texts, tool } from "../session.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

function folder() {
  const dir = join(tempDir(), "sessions");
  const store = createFileRolloutStore({ dir });
  const client = createScriptedClient(() => "Again.");
  const options = { client, model: testModel(), store };
  async function resume(id: string, extra: Partial<SessionOptions> = {}) {
    const session = await resumeSession(id, { ...options, ...extra });
    onTestFinished(() => session.close());
    return session;
  }
  async function stored(extra: Partial<SessionOptions> = {}) {
    const steps = [
      { ...call("work"), reasoning: "Hmm" },
      { text: "Done: 你好.", usage: { inputTokens: 70, outputTokens: 7 } },
    ];
    const { session } = scripted(steps, { store, tools: [tool("work", () => "worked")], ...extra });
    await session.run("Do\n the work");
    await session.close();
    return { session, id: session.id, file: join(dir, `${session.id}.jsonl`) };
  }
  return { dir, store, client, options, resume, stored };
}

describe("a stored conversation", () => {
  it("resumes whole, and only its owner can read it", async () => {
    const { dir, resume, stored } = folder();
    const { session, id, file } = await stored();
    const resumed = await resume(id);
    expect([resumed.history, resumed.usage, resumed.tokenStatus()]).toEqual([
      session.history,
      session.usage,
      session.tokenStatus(),
    ]);
    expect([statSync(dir).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
  });

  it("loses no step whose client left counts out", async () => {
    const { store, resume } = folder();
    const usage = { inputTokens: 5, outputTokens: 2, reasoningTokens: Number.NaN, totalTokens: undefined };
    const { session } = scripted([{ text: "Hello.", usage }], { store });
    await session.run("Hi");
    await session.close();
    const { history, usage: total } = await resume(session.id);
    expect([texts(history), total.totalTokens, total.reasoningTokens]).toEqual([["Hi", "Hello."], 7, 0]);
  });

  it("holds a call before it runs, and a result before the next request", async () => {
    const { dir, store } = folder();
    const onDisk = () => readFileSync(join(dir, `${session.id}.jsonl`), "utf8");
    const tools = [tool("work", () => `call stored: ${onDisk().includes('"tool_call"')}`)];
    const { session } = scripted([call("work"), () => String(onDisk().includes("call stored: true"))], {
      store,
      tools,
    });
    expect((await session.run("Go")).text).toBe("true");
  });

  it("opens with all its whole records, and goes on, wherever its file was cut", async () => {
    const { resume, stored } = folder();
    const { session, id, file } = await stored();
    const bytes = readFileSync(file);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: bytes.indexOf("\n"), max: bytes.length }), async (length) => {
        writeFileSync(file, bytes.subarray(0, length));
        const lines = `${bytes.subarray(0, length + 1)}`.split("\n").slice(0, -1);
        const whole = lines.flatMap((line) => JSON.parse(line).items ?? JSON.parse(line).item ?? []);
        const first = await resume(id);
        expect(first.history.slice(0, whole.length)).toEqual(session.history.slice(0, whole.length));
        expect(ofType(await eventsOf(first.run("More")), "warning")).toEqual([]);
        if (whole.at(-1)?.type === "tool_call") {
          const started = JSON.parse(lines.at(-1)).type === "call";
          expect(results(first.history)).toEqual([expect.stringContaining(started ? "unknown" : "did not run")]);
        }
        await first.close();
        const second = await resume(id);
        await second.close();
        expect(second.history).toEqual(first.history);
      }),
    );
  });

  it("skips a damaged record with a warning, and reads CRLF and a BOM", async () => {
    const { resume, stored } = folder();
    const { id, file } = await stored();
    const lines = readFileSync(file, "utf8").split("\n");
    writeFileSync(file, `\ufeff${lines.map((line) => (line.includes('"tool_call"') ? "\0\0\0" : line)).join("\r\n")}`);
    const session = await resume(id);
    expect(texts(session.history)).toEqual(["Do\n the work", "Done: 你好."]);
    expect(ofType(await eventsOf(session.run("More")), "warning")[0]?.message).toContain("1 damaged");
  });

  it("is refused when it is unknown, outside the folder, or from a newer release", async () => {
    const { resume, stored } = folder();
    const { id, file } = await stored();
    await expect(resume("nope")).rejects.toMatchObject({ code: "not_found" });
    await expect(resume(`../sessions/${id}`)).rejects.toMatchObject({ code: "not_found" });
    writeFileSync(file, readFileSync(file, "utf8").replace('"version":2', '"version":3'));
    for (const _ of [1, 2]) await expect(resume(id)).rejects.toMatchObject({ code: "rollout_invalid" });
  });

  it("has one writer, but a dead one blocks nobody, and a fork is always possible", async () => {
    const { dir, store, options, resume, stored } = folder();
    const { id, file } = await stored();
    mkdirSync(join(dir, "locks", id));
    writeFileSync(join(dir, "locks", id, `${spawnSync("true").pid}-0-x`), "");
    const holder = await resume(id);
    await expect(resume(id)).rejects.toMatchObject({ code: "rollout_locked" });

    const before = readFileSync(file, "utf8");
    const fork = await forkSession(id, options);
    await fork.run("Other way");
    await fork.close();
    expect(readFileSync(file, "utf8")).toBe(before);
    expect(texts((await resume(fork.id)).history)).toEqual([...texts(holder.history), "Other way", "Again."]);
    expect(await store.list()).toContainEqual(
      expect.objectContaining({ id: fork.id, forkedFrom: id, title: "Do the work" }),
    );
  });

  it("resumes after a compaction, and under a model that needs one", async () => {
    const { client, resume, stored } = folder();
    const old = testModel({ slug: "old", comp_hash: "1" });
    const { id } = await stored({ model: old });
    const model = testModel({ comp_hash: "2" });
    const session = await resume(id, { model, resolveModel: async () => old });
    await session.run("More");
    await session.close();
    expect(client.requests.map((request) => request.model.slug)).toEqual(["old", "test-model"]);
    expect((await resume(id, { model })).history).toEqual(session.history);
  });

  it("stores a large image once, and survives its loss", async () => {
    const { dir, store, resume } = folder();
    const image = { type: "image", url: `data:image/png;base64,${"A".repeat(100_000)}` } as const;
    const { session } = scripted(() => "Seen.", { store });
    await session.run([image]);
    await session.run([image, { type: "text", text: '"stored:"' }]);
    await session.close();
    expect(readdirSync(join(dir, "images"))).toHaveLength(1);
    expect(statSync(join(dir, `${session.id}.jsonl`)).size).toBeLessThan(2000);
    const resumed = await resume(session.id);
    expect(resumed.history).toEqual(session.history);
    await resumed.close();
    rmSync(join(dir, "images"), { recursive: true });
    expect(texts((await resume(session.id)).history)[0]).toContain("gone");
  });
});

it("reports a failed write, runs no unrecorded call, and leaves no gap afterwards", async () => {
  const { store, resume } = folder();
  let full = false;
  const failing: RolloutStore = {
    ...store,
    async create(header) {
      const writer = await store.create(header);
      return { ...writer, append: (records) => (full ? Promise.reject(new Error("ENOSPC")) : writer.append(records)) };
    },
  };
  let runs = 0;
  const { session } = scripted(
    [
      () => {
        full = true;
        return call("work");
      },
      "Fine.",
    ],
    {
      store: failing,
      tools: [tool("work", () => runs++)],
    },
  );
  await expect(session.run("Go")).rejects.toMatchObject({ code: "storage", message: "ENOSPC" });
  full = false;
  await session.run("Again");
  await session.close();
  expect([runs, results(session.history)]).toEqual([0, [expect.stringContaining("did not run")]]);
  expect((await resume(session.id)).history).toEqual(session.history);
});

it("lists by folder, latest first, without unused sessions or stray files", async () => {
  const { dir, store, stored } = folder();
  expect(await store.list()).toEqual([]);
  const made = [await stored({ cwd: "/a" }), await stored({ cwd: "/b" }), await stored({ cwd: "/a" })];
  for (const [at, { file }] of made.entries()) utimesSync(file, 100 - at, 100 - at);
  await scripted([], { store }).session.close();
  appendFileSync(join(dir, "stray.jsonl"), "not json\n");
  const ids = async (filter = {}) => (await store.list(filter)).map((summary) => summary.id);
  expect(await ids()).toEqual(made.map(({ id }) => id));
  expect(await ids({ cwd: "/a" })).toEqual([made[0]?.id, made[2]?.id]);
  expect(await ids({ cwd: "/b", limit: 1 })).toEqual([made[1]?.id]);
});

it("hands a store plain JSON", async () => {
  const records: unknown[] = [];
  const create: RolloutStore["create"] = async (header) => {
    records.push(header);
    return { append: (added) => void records.push(...added), close() {} };
  };
  await scripted(["Hello."], { store: { ...folder().store, create } }).session.run("Hi");
  expect(records).toHaveLength(5);
  expect(records).toStrictEqual(JSON.parse(JSON.stringify(records)));
});
