// A program for continue.test.ts: node PROGRAM FOLDER MODE. It runs one conversation for each place to stop at.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createFileRolloutStore, createSession, resumeSession } from "@windlass/core";
import { createScriptedClient } from "@windlass/core/testing";
import { defineTool, textOf, toolOutput } from "@windlass/protocol";
import * as z from "zod";

const [folder, mode] = process.argv.slice(2);
const { model, replies, stops } = JSON.parse(readFileSync(join(folder, "plan.json"), "utf8"));
const output = z.object({ done: z.boolean() });

function optionsFor(name: string) {
  const log = (file: string, value: unknown) =>
    appendFileSync(join(folder, `${name}.${file}`), `${JSON.stringify(value)}\n`);
  const tool = (name, execute, exclusive = false) =>
    defineTool({ name, description: name, parameters: z.object({ n: z.number() }), execute, exclusive });
  async function work({ n }) {
    log("runs", n);
    await sleep(n % 3);
    return `Did ${n}.`;
  }
  const tools = [
    tool("work", work),
    tool("alone", work, true),
    tool("guarded", async (input, { requestApproval }) => {
      const outcome = await requestApproval({ kind: "tool", name: "guarded", input });
      return outcome.approved ? work(input) : outcome.reason;
    }),
    tool("script", async (input, { callTool }) => toolOutput(await callTool("guarded", input))),
  ];
  const client = createScriptedClient(({ input, instructions, tools, toolChoice }) => {
    log("requests", { instructions, tools, toolChoice, input });
    if (toolChoice) return { text: "Summary.", usage: { inputTokens: 5 } };
    const said = input.findLast((item) => item.type === "assistant_message");
    return replies[said ? Number(/\d+/.exec(textOf(said.content))) + 1 : 0];
  });
  /** Sends a message once every call of the first step has its result. */
  function whenDue({ history, send }) {
    const results = history.filter((item) => item.type === "tool_result");
    if (results.length === replies[0].calls.length) send("News.", { id: "news" });
    return {};
  }
  return {
    client,
    model,
    tools,
    toolkits: [{ startTurn: whenDue, startStep: whenDue }],
    approve: ({ input }) => input.n % 4 !== 3 || { decision: "deny", reason: "Not that one." },
    store: createFileRolloutStore({ dir: join(folder, name) }),
  };
}

/** Runs a turn until the record at position `stop` is stored. To be killed there, it then stores nothing more. */
function start(stop: number): Promise<unknown> {
  const options = optionsFor(String(stop));
  return new Promise((stopped, reject) => {
    async function create(header) {
      const writer = await options.store.create(header);
      async function append(records, seq) {
        if (seq > stop || seq + records.length <= stop) return writer.append(records, seq);
        if (mode === "suspend") {
          void turn.suspend();
          return writer.append(records, seq);
        }
        await writer.append(records.slice(0, stop - seq + 1), seq);
        stopped(undefined);
        return new Promise(() => {});
      }
      return { append, close: writer.close };
    }
    const session = createSession({ ...options, store: { ...options.store, create } });
    const turn = session.run("Go", { output, turnId: "turn" });
    turn.then(stopped, (error) => (error.code === "suspended" ? stopped(undefined) : reject(error)));
  });
}

async function goOn(stop: number): Promise<unknown> {
  const options = optionsFor(String(stop));
  const [{ id }] = await options.store.list();
  const session = await resumeSession(id, options);
  // A kill can come before the turn's own first record. Naming the turn starts it then, and continues it otherwise.
  const turn = session.turns[0]?.status === "open" ? session.continue() : session.run("Go", { output, turnId: "turn" });
  return (await turn).output;
}

const outputs = await Promise.all(stops.map(mode === "continue" ? goOn : start));
if (mode === "kill") {
  await sleep(20);
  process.kill(process.pid, "SIGKILL");
}
console.log(JSON.stringify(outputs));
