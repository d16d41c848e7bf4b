import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";

const root = fileURLToPath(new URL("..", import.meta.url));
const below = [
  "protocol",
  "models-manager",
  "responses-api",
  "wires",
  "core",
  "sandbox",
  "tools",
  "mcp",
  "code-mode",
  "agents",
];
const layers: Record<string, string[]> = {
  ...Object.fromEntries(below.map((name) => [`packages/${name}`, ["protocol"]])),
  "packages/protocol": [],
  "packages/tools": ["protocol", "sandbox"],
  "packages/agents": ["protocol", "core"],
  "packages/sdk": below,
  "packages/otel": ["protocol"],
  "packages/temporal": ["sdk", "protocol"],
  "packages/postgres": ["protocol"],
  "apps/cli": ["sdk", "protocol", "otel"],
};
const NETWORK = /^(undici|eventsource-parser|ws|(node:)?(https?|http2|net|tls|dgram|dns|child_process))(\/|$)/;

/** What one source file does that its package may not. */
function violations(folder: string, file: string, source: string) {
  const code = source.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  const named = /(?:\bfrom |^import |\b(?:import|require|getBuiltinModule)\(\s*)"([^"]+)"/gm;
  const offline = ["packages/protocol", "packages/core", "packages/models-manager", "packages/wires"].includes(folder);
  const found = [...code.matchAll(named)]
    .map((match) => match[1] ?? "")
    .filter((name) => {
      if (name.startsWith(".")) return !join(dirname(file), name).startsWith(`${folder}/`);
      if (name.startsWith("@windlass/")) return !layers[folder]?.includes(name.split("/")[1] ?? "");
      if (folder === "packages/protocol") return !/^(zod|ajv)\b/.test(name);
      if (/^(undici|eventsource-parser)/.test(name))
        return !["packages/responses-api", "packages/mcp"].includes(folder);
      return offline && NETWORK.test(name);
    });
  if (offline) found.push(...(code.match(/\bfetch\(|\bWebSocket\b/g) ?? []));
  if (below.includes(folder.replace("packages/", ""))) found.push(...(code.match(/\bprocess\.env\b/g) ?? []));
  return found.map((what) => `${file}: ${what}`);
}

describe("the layers", () => {
  it("cover every package", () => {
    const folders = ["packages", "apps"].flatMap((top) => readdirSync(join(root, top)).map((name) => `${top}/${name}`));
    expect(folders.sort()).toEqual(Object.keys(layers).sort());
  });

  it.each(Object.keys(layers))("hold in %s", (folder) => {
    const files = readdirSync(join(root, folder, "src"), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".ts") && !/\.(test|fixture)\.ts$|fixtures\//.test(name))
      .map((name) => relative(root, resolve(root, folder, "src", name)));
    expect(files.length).toBeGreaterThan(3);
    expect(files.flatMap((file) => violations(folder, file, readFileSync(join(root, file), "utf8")))).toEqual([]);
  });

  it.each([
    ["packages/core", 'import { x } from "@windlass/responses-api";'],
    ["packages/core", 'import type { X } from "../../tools/src/index.ts";'],
    ["packages/core", 'const net = await import("node:net");'],
    ["packages/models-manager", "await fetch(url);"],
    ["packages/protocol", 'import "node:fs";'],
    ["packages/tools", "const home = process.env.HOME;"],
    ["packages/sdk", 'export { request } from "undici";'],
    ["apps/cli", 'import { x } from "@windlass/core/testing";'],
  ])("are seen to break in %s by: %s", (folder, line) => {
    expect(violations(folder, `${folder}/src/x.ts`, line)).toHaveLength(1);
  });
});

it.each([...below, "sdk"])("importing the built %s starts nothing and sets no global of its own", (name) => {
  const script = `
    const state = () => [...Reflect.ownKeys(globalThis), ...process.eventNames()].map(String);
    const before = state();
    await import("@windlass/${name}");
    const active = process.getActiveResourcesInfo().filter((kind) => !kind.endsWith("Req"));
    console.log(JSON.stringify([...state().filter((key) => !before.includes(key) && !key.startsWith("__zod")), ...active]));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: join(root, "tests"),
    encoding: "utf8",
  });
  expect([stdout, stderr]).toEqual(["[]\n", ""]);
});
