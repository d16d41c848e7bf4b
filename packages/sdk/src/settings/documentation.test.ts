import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { loadSettings } from "../index.ts";
import { CONFIG } from "./keys/config.ts";

const file = fileURLToPath(new URL("../../../../docs/configuration.md", import.meta.url));
const page = readFileSync(file, "utf8");
const modules = readdirSync(new URL("keys", import.meta.url)).map(
  (name) => import(/* @vite-ignore */ `./keys/${name}`),
);
const groups = Object.assign({}, ...(await Promise.all(modules)));

/** The described and the foreign keys at or under a path, each with its own path. */
function keysUnder(shape, path) {
  if ("about" in shape || shape.kind === "foreign") return [{ path, shape }];
  if (shape.kind === "named") return keysUnder(shape.entry, [...path, shape.paths ? '"PATH"' : "ID"]);
  return (
    Object.entries(shape.keys)
      // A key that may stand both at the top and in a table is listed once.
      .filter(([name, child]) => path.length === 0 || child.kind === "foreign" || CONFIG.keys[name] !== child)
      .flatMap(([name, child]) => keysUnder(child, [...path, name]))
  );
}

const code = (text) => `\`${text}\``;
const row = (...cells) => `| ${cells.join(" | ")} |`.replaceAll("|  |", "| |");

function meaning({ about, choices = [] }) {
  const unnamed = choices.some((choice) => !about.includes(code(choice)));
  return unnamed ? `${about} Values: ${choices.map(code).join(", ")}.` : about;
}

/** One table for a group's plain keys, and one for each of its TOML tables. */
function tablesOf(keys) {
  const tables = new Map();
  for (const { path, shape } of keysUnder({ keys }, [])) {
    if (shape.kind === "foreign") continue;
    const depth = path.length === 1 ? 0 : keys[path[0]].kind === "named" ? 2 : 1;
    const heading = depth === 0 ? "Key" : code(`[${path.slice(0, depth).join(".")}]`);
    if (!tables.has(heading)) tables.set(heading, [row(heading, "Default", "Meaning"), "|---|---|---|"]);
    tables.get(heading).push(row(code(path.slice(depth).join(".")), shape.byDefault ?? "", meaning(shape)));
  }
  return [...tables.values()].map((rows) => rows.join("\n")).join("\n\n");
}

function codexKeys() {
  const foreign = keysUnder(CONFIG, []).filter(({ shape }) => shape.kind === "foreign");
  const name = ({ path }) => code(path.join("."));
  const rows = foreign
    .filter(({ shape }) => shape.notice)
    .map((key) => row(name(key), key.shape.fatal ? "An error" : "A warning", key.shape.notice));
  const silent = foreign.filter(({ shape }) => !shape.notice).map(name);
  const table = [row("Key", "Result", "Why"), "|---|---|---|", ...rows].join("\n");
  return `${table}\n\nThese are accepted and have no effect: ${silent.join(", ")}.`;
}

const MARKED = /(<!-- (\w+_KEYS) -->\n)[\s\S]*?(<!-- end -->)/g;

it("has the tables that the keys' descriptions give (npm run update:snapshots writes them)", async () => {
  const current = page.replace(
    MARKED,
    (_, start, name, end) => `${start}${name === "CODEX_KEYS" ? codexKeys() : tablesOf(groups[name])}\n${end}`,
  );
  await expect(current).toMatchFileSnapshot(file);
});

it("has a place for every key", () => {
  const placed = [...page.matchAll(MARKED)].flatMap(([, , name]) => Object.keys(groups[name] ?? {}));
  const missing = Object.keys(CONFIG.keys).filter(
    (key) => CONFIG.keys[key].kind !== "foreign" && !placed.includes(key),
  );
  expect(missing).toEqual([]);
});

it("has examples that load under strict checking", async () => {
  const examples = [...page.matchAll(/```toml\n([^`]*)```/g)].map(([, toml]) => toml);
  const { config } = await loadSettings({ home: tempDir({ "config.toml": examples.join("\n") }), strict: true });
  expect(config.model_provider).toBe("gateway");
});
