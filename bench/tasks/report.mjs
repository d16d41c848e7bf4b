import { median } from "../median.mjs";

const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);
const percent = (share) => `${Math.round(100 * share)}%`;

/** Wilson's 95% interval for the share of such tasks that the agent solves. */
function interval(solved, tasks) {
  const z = 1.96;
  const centre = solved + z ** 2 / 2;
  const half = z * Math.sqrt((solved * (tasks - solved)) / tasks + z ** 2 / 4);
  return [centre - half, centre + half].map((end) => percent(Math.max(0, end) / (tasks + z ** 2))).join(" to ");
}

function times(rows, key, solved) {
  const values = rows.map((row) => row[key]);
  if (values.some((value) => value === undefined)) return ["", ""];
  const range = `${Math.min(...values).toFixed(0)} to ${Math.max(...values).toFixed(0)}`;
  return [`${median(values).toFixed(0)} (${range})`, solved > 0 ? (sum(rows, key) / solved).toFixed(0) : "none solved"];
}

function table(head, rows) {
  return [head, head.map((_, at) => (at === 0 ? "---" : "--:")), ...rows]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

/** Two Markdown tables: each agent's results, and its failures by kind. */
export function report(results) {
  const agents = [...new Set(results.map((row) => row.agent))].map((agent) => ({
    agent,
    rows: results.filter((row) => row.agent === agent),
  }));
  const head = ["Agent", "Solved", "95% interval", "Seconds a task", "For each solved", "Server CPU seconds a task"];
  const summary = table(
    [...head, "For each solved", "Prompt tokens", "Cached"],
    agents.map(({ agent, rows }) => {
      const solved = sum(rows, "solved");
      const prompt = sum(rows, "promptTokens");
      return [
        ...[agent, `${solved} of ${rows.length}`, interval(solved, rows.length)],
        ...times(rows, "seconds", solved),
        ...times(rows, "serverSeconds", solved),
        ...[prompt.toLocaleString("en"), percent(sum(rows, "cachedTokens") / (prompt || 1))],
      ];
    }),
  );
  const kinds = [...new Set(results.flatMap((row) => Object.keys(row.failures)))].sort();
  const total = (rows, kind) => rows.reduce((count, row) => count + (row.failures[kind] ?? 0), 0);
  const failures = table(
    ["Failure", ...agents.map(({ agent }) => agent)],
    kinds.map((kind) => [kind, ...agents.map(({ rows }) => total(rows, kind))]),
  );
  return `${summary}\n\n${failures}`;
}
