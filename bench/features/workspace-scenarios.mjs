// The scenarios that grow with the project, with what is installed in it, or with the number of sessions.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lastResult, times } from "./scenarios.mjs";

const command = (cmd) => ({ calls: [{ name: "exec_command", arguments: { cmd } }] });
const plan = (step) => ({
  calls: [{ name: "update_plan", arguments: { plan: [{ step: `${step}`, status: "pending" }] } }],
});

/** Folders of 100 empty files, each with a `.env` file too. */
function monorepo(files, cwd) {
  for (let at = 0; at < files / 100; at++) {
    const folder = join(cwd, `group${Math.floor(at / 50)}`, `package${at}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ".env"), "PASSWORD=not-for-commands\n");
    for (let n = 0; n < 100; n++) writeFileSync(join(folder, `file${at}-${n}.js`), "");
  }
  writeFileSync(join(cwd, "group0/package0/needle-in-a-haystack.js"), "");
}

export const WORKSPACE_SCENARIOS = [
  {
    title: "Set up the sandbox, with one `.env` file for each 100 others",
    sizes: [20_000, 200_000],
    unit: "files",
    project: monorepo,
    replies: () => [command("cat group0/package7/.env | wc -c")],
    done: (_, { requests }) => /exited with code 0.*\\n0\\n/.test(lastResult(requests)),
  },
  {
    title: "Start, and find a file with `@`",
    sizes: [20_000, 200_000],
    unit: "files",
    faces: ["terminal"],
    project: monorepo,
    keys: "@needle",
    shown: "haystack",
    replies: () => [],
    done: (_, { stdout }) => stdout.includes("haystack"),
  },
  {
    title: "Run a command that writes, and undo it",
    sizes: [2000, 20_000],
    unit: "files",
    project: monorepo,
    undo: true,
    replies: () => [command("echo new > new.txt")],
    done: (_, { cwd, requests }) =>
      lastResult(requests).includes("exited with code 0") && !existsSync(join(cwd, "new.txt")),
  },
  {
    title: "Run a sandboxed command in each of many sessions",
    sizes: [10, 100],
    unit: "sessions",
    faces: ["library"],
    sessions: true,
    replies: () => [command("seq 4241 4242")],
    done: (count, { requests }) => requests.filter(({ raw }) => raw.includes("4241\\n4242")).length === count,
  },
  {
    title: "Find skills, and offer them",
    sizes: [200, 2000],
    unit: "skills",
    project: function skills(count, cwd) {
      for (let at = 0; at < count; at++) {
        const folder = join(cwd, ".agents/skills", `skill-${at}`);
        mkdirSync(folder, { recursive: true });
        const front = `name: skill-${at}\ndescription: Does task ${at}. Use it when asked for that task.`;
        writeFileSync(join(folder, "SKILL.md"), `---\n${front}\n---\n${"Do the next step.\n".repeat(100)}`);
      }
    },
    replies: () => [],
    done: (_, { requests }) => requests[0].raw.includes("skill-1"),
  },
  {
    title: "Run a hook before each call",
    sizes: [20, 200],
    unit: "calls",
    config: '[[hooks.PreToolUse]]\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = "echo >> ran.txt"',
    replies: (count) => times(count, plan),
    done: (count, { cwd }) => readFileSync(join(cwd, "ran.txt")).length === count,
  },
  {
    title: "Store steps in PostgreSQL",
    sizes: [30, 300],
    unit: "steps",
    faces: ["library"],
    postgres: true,
    replies: (count) => times(count, plan),
    done: (count, { requests }) => requests.length === count + 1,
  },
  {
    title: "Check an answer against a schema with `uniqueItems`",
    sizes: [5000, 50_000],
    unit: "objects",
    schema: "schema.json",
    setUp(_, { cwd }) {
      const items = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
      const properties = { rows: { type: "array", uniqueItems: true, items } };
      writeFileSync(join(cwd, "schema.json"), JSON.stringify({ type: "object", properties, required: ["rows"] }));
    },
    answer: (count) => JSON.stringify({ rows: times(count, (id) => ({ id })) }),
    replies: () => [],
    done: (count, { stdout, requests }) => requests.length === 1 && stdout.includes(`"id":${count - 1}}`),
  },
];
