import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { seeded } from "./seeded.fixture.ts";

/** Steps with every kind of call in a random order, a compaction, and an answer that has to be corrected. */
function randomReplies() {
  const pick = seeded(13);
  const kinds = ["work", "work", "alone", "guarded", "script", "malformed", "unknown"];
  const deck = [...kinds, ...Array.from({ length: 5 }, () => kinds[pick(kinds.length)])];
  const calls = Array.from({ length: deck.length }, (_, n) => {
    const [kind] = deck.splice(pick(deck.length), 1);
    const callId = `c${n}`;
    return kind === "malformed" ? { name: "work", callId, input: [n] } : { name: kind, callId, input: { n } };
  });
  const steps = [0, 1, 2, 3].map((step) => ({
    text: `Step ${step}`,
    calls: calls.slice(step * 3, step * 3 + 3),
    usage: { inputTokens: step === 2 ? 260_000 : 1000 },
  }));
  return [...steps, "Step 4 is not JSON", '{"done":true}'];
}

const linesOf = (file: string) =>
  existsSync(file)
    ? readFileSync(file, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
    : [];

function recordsOf(folder: string, stop: number) {
  const dir = join(folder, String(stop));
  return linesOf(join(dir, readdirSync(dir).find((name) => name.endsWith(".jsonl")) ?? ""));
}

/** The calls that had started and had no result, and were not waiting for an approval with nothing done. */
function runningCalls(records) {
  const running = new Set<string>();
  for (const record of records) {
    if (record.type === "call") running.add(record.callId);
    if (record.type === "approval") running.delete(record.restart);
    if (record.type === "answer_used") running.add(records.find(({ id }) => id === record.id).callId.split(".")[0]);
    if (record.type === "result") running.delete(record.item.callId);
  }
  return running;
}

it.each(["suspend", "kill"])("a turn that is stopped by %s after any record goes on in a new process", (mode) => {
  const folder = tempDir();
  const program = join(folder, "program.mjs");
  const entry = fileURLToPath(new URL("continue.fixture.ts", import.meta.url));
  buildSync({
    entryPoints: [entry],
    outfile: program,
    bundle: true,
    platform: "node",
    format: "esm",
    conditions: ["@windlass/source"],
  });
  function run(mode: string, stops: number[]) {
    writeFileSync(join(folder, "plan.json"), JSON.stringify({ model: testModel(), replies: randomReplies(), stops }));
    const { stdout, stderr, signal } = spawnSync(process.execPath, [program, folder, mode], { encoding: "utf8" });
    expect([stderr, signal]).toEqual(["", mode === "kill" ? "SIGKILL" : null]);
    return stdout;
  }

  const never = 1000;
  run("suspend", [never]);
  const unbroken = {
    requests: linesOf(join(folder, `${never}.requests`)),
    runs: linesOf(join(folder, `${never}.runs`)),
  };
  const whole = recordsOf(folder, never);
  expect(whole.map(({ type }) => type)).toEqual(
    expect.arrayContaining(["approval", "queued", "reset", "items", "end"]),
  );

  const stops = whole.slice(1).map(({ seq }) => seq);
  run(mode, stops);
  const stopped = stops.map((stop) => recordsOf(folder, stop));
  expect(stopped.filter((records) => records.at(-1).type !== "end").length).toBeGreaterThan(stops.length - 4);
  expect(JSON.parse(run("continue", stops))).toEqual(stops.map(() => ({ done: true })));

  for (const [at, stop] of stops.entries()) {
    const lost = runningCalls(stopped[at]);
    if (mode === "kill") expect(stopped[at].length).toBe(stop + 1);
    else expect([...lost], `stop ${stop}`).toEqual([]);

    // A request whose response was lost is made again.
    const requests = linesOf(join(folder, `${stop}.requests`)).filter(
      (request, index, all) => mode === "suspend" || !isDeepStrictEqual(request, all[index - 1]),
    );
    const unknown = { isError: true, content: [{ type: "text", text: expect.stringContaining("outcome is unknown") }] };
    const expected = unbroken.requests.map((request) => ({
      ...request,
      input: request.input.map((item) =>
        item.type === "tool_result" && lost.has(item.callId) ? { ...item, ...unknown } : item,
      ),
    }));
    expect(requests, `stop ${stop}`).toEqual(expected);

    const runs = linesOf(join(folder, `${stop}.runs`));
    expect(new Set(runs).size, `stop ${stop}`).toBe(runs.length);
    const certain = (all: number[]) => all.filter((n) => !lost.has(`c${n}`)).sort();
    expect(certain(runs), `stop ${stop}`).toEqual(certain(unbroken.runs));
  }
});
