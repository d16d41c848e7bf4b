/** The size of each tool result in the library workloads. */
export const RESULT_BYTES = 2048;

/**
 * What every contender is asked to do. `steps` counts tool calls before the answer, and `deltas` the answer's pieces.
 * A `cold` one is timed from before the import, with no warm-up.
 */
const GENERAL = {
  deltas: { title: "Library: 100,000 text deltas", kind: "library", sessions: 1, steps: 0, deltas: 100_000 },
  steps: { title: "Library: 300 tool steps", kind: "library", sessions: 1, steps: 300, deltas: 5 },
  stored: {
    title: "Library: 300 tool steps, stored",
    kind: "stored",
    sessions: 1,
    steps: 300,
    deltas: 5,
  },
  sessions: { title: "Library: 200 sessions of 10 steps", kind: "library", sessions: 200, steps: 10, deltas: 5 },
  start: {
    title: "Library: import and finish one step",
    kind: "library",
    sessions: 1,
    steps: 0,
    deltas: 5,
    cold: true,
  },
  exec: { title: "CLI: a one-step exec", kind: "cli", sessions: 1, steps: 0, deltas: 5 },
  commands: { title: "CLI: 50 commands", kind: "cli", sessions: 1, steps: 50, deltas: 5 },
  // The sessions are the subagents. Each step is a command.
  subagents: {
    title: "CLI: ten subagents of ten steps",
    kind: "cli",
    sessions: 10,
    steps: 10,
    deltas: 5,
    spawns: true,
  },
};

/** The same, and the first two again on the other wires. */
export const WORKLOADS = { ...GENERAL };
for (const [wire, api] of Object.entries({ chat: "Chat Completions", messages: "Messages" })) {
  for (const name of ["deltas", "steps"]) {
    WORKLOADS[`${wire}-${name}`] = { ...GENERAL[name], title: `${GENERAL[name].title} over ${api}`, wire };
  }
}

const WORDS = ["The", " quick", " fox", " 跳过", " a", " lazy", " dog", ".\n"];

/** The pieces of the model's answer. */
export function answerDeltas(count) {
  return Array.from({ length: count }, (_, at) => WORDS[at % WORDS.length]);
}

/** What the `lookup` tool returns. */
export function lookup(n) {
  return `result-${n}-`.padEnd(RESULT_BYTES, "abcdefghij ");
}
