import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { startScriptedServer } from "@windlass/sdk/testing";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { build } from "esbuild";
import { expect, it, onTestFinished } from "vitest";

const PROGRAM = `
import { defineTool, loadSettings, openSession } from "@windlass/sdk";
import * as z from "zod";

async function main([baseUrl, cwd]) {
  const double = defineTool({ name: "double", description: "", parameters: z.object({ n: z.number() }), execute: ({ n }) => 2 * n });
  const settings = await loadSettings();
  const capabilities = { freeform_tools: true };
  const session = await openSession({ settings, baseUrl, cwd, model: "gpt-5.5", capabilities, toolMode: "code_mode", tools: [double] });
  const { output } = await session.run("Go", { output: { type: "object", required: ["done"] } });
  const servers = await session.mcpStatus();
  await session.close();
  console.log(JSON.stringify({ output, servers: servers.map(({ state }) => state) }));
}
main(process.argv.slice(2));`;

const SCRIPT = `
const n = await tools.double({ n: 21 });
await tools.apply_patch("*** Begin Patch\\n*** Add File: n.txt\\n+" + n + "\\n*** End Patch");
text((await tools.exec_command({ cmd: "cat n.txt .env; cp n.txt copy.txt" })).output);`;

const mcpServer = fileURLToPath(new URL("node_modules/.bin/mcp-server-everything", import.meta.url));

describeWith(["sandbox"], "a program on the built SDK, bundled by esbuild with no option of its own", () => {
  it.each([
    ["esm", "main.mjs"],
    ["cjs", "main.cjs"],
  ])("runs as %s away from node_modules, with the sandbox, code mode and MCP", async (format, name) => {
    const outfile = join(tempDir(), name);
    const stdin = { contents: PROGRAM, resolveDir: import.meta.dirname };
    await build({ stdin, bundle: true, platform: "node", format, outfile, logLevel: "silent" });

    const server = await startScriptedServer([{ calls: [{ name: "exec", input: SCRIPT }] }, '{"done":true}']);
    onTestFinished(() => server.close());
    const cwd = tempDir({ ".env": "PASSWORD=kept-from-commands\n" });
    const config = `sandbox_mode = "workspace-write"\nmcp_servers.all.command = ${JSON.stringify(mcpServer)}`;
    const env = { PATH: process.env.PATH, HOME: tempDir({ ".windlass/config.toml": config }) };
    const { stdout, stderr } = await promisify(execFile)(process.execPath, [outfile, server.baseUrl, cwd], {
      cwd,
      env,
    });

    expect(stderr).toBe("");
    expect(JSON.parse(stdout)).toMatchObject({ output: { done: true }, servers: ["ready"] });
    expect(server.requests[1].history.at(-1).text).toContain("Script completed");
    expect(readFileSync(join(cwd, "copy.txt"), "utf8")).toBe("42\n");
    expect(server.requests[1].raw).not.toContain("kept-from-commands");
  });
});
