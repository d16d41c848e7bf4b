import { readFileSync } from "node:fs";
import { join } from "node:path";

function python({ test }, source) {
  return {
    file: "solution.py",
    command: "python3 test_solution.py",
    tests: { "test_solution.py": `from solution import *\n\n${test.trim()}\nprint("ok")\n` },
    source,
  };
}

function javascript({ test }, source) {
  const names = [...new Set(Array.from(source.matchAll(/^(?:const|function) (\w+)/gm), (match) => match[1]))];
  const list = `{ ${names.join(", ")} }`;
  // The data set's tests use console.assert, with which a wrong program exits 0.
  const strict = test.trim().replaceAll("console.assert", "assert");
  return {
    file: "solution.js",
    command: "node test.js",
    tests: {
      "test.js": `const assert = require("node:assert")\nconst ${list} = require("./solution.js")\n\n${strict}\nconsole.log("ok")\n`,
    },
    source: `${source.trim()}\n\nmodule.exports = ${list}\n`,
  };
}

function toTask(row, layOut) {
  const { file, command, tests, source } = layOut(row, row.prompt + row.buggy_solution);
  return {
    id: row.task_id.replace("/", "-").toLowerCase(),
    request: `There is a bug in ${file}. Fix it.`,
    command,
    files: { [file]: source },
    tests,
    fixed: { [file]: layOut(row, row.prompt + row.canonical_solution).source },
  };
}

/** Takes `count` evenly spaced HumanEvalFix tasks, Python and JavaScript in turn. Another `offset` gives other tasks. */
export function humanEvalFix(folder, count, offset = 0) {
  const languages = Object.entries({ python, javascript }).map(([name, layOut]) => {
    const lines = readFileSync(join(folder, `humanevalfix-${name}.jsonl`), "utf8")
      .trim()
      .split("\n");
    return lines.map((line) => toTask(JSON.parse(line), layOut));
  });
  const size = Math.min(...languages.map((tasks) => tasks.length));
  if (count > size) throw new Error(`--count is ${count}, but ${folder} has only ${size} different problems.`);
  return Array.from({ length: count }, (_, at) => languages[at % 2][(Math.floor((at * size) / count) + offset) % size]);
}
