/** The file with the bug. */
export const SOURCE_FILE = "median.mjs";

/** The script that checks it. It exits with 1 if a case fails. */
export const TEST_FILE = "test.mjs";

/** The demo's project, by file name. */
export const PROJECT: Readonly<Record<string, string>> = {
  [SOURCE_FILE]: `export function median(values) {
  const sorted = [...values].sort();
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
`,
  [TEST_FILE]: `import { median } from "./${SOURCE_FILE}";

for (const [values, expected] of [[[3, 1, 2], 2], [[4, 1, 3, 2], 2.5], [[100, 9, 10], 10]]) {
  const actual = median(values);
  const name = \`median([\${values.join(", ")}]) is \${expected}\`;
  console.log(actual === expected ? \`ok    \${name}\` : \`FAIL  \${name}, but got \${actual}\`);
  if (actual !== expected) process.exitCode = 1;
}
`,
};
