import { appendFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { expect, it } from "vitest";
import { LONG, run, setUp } from "./terminal.fixture.ts";

const EVERYTHING = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");

describeWith(["tmux", "sandbox"], "servers and hosts in the terminal", () => {
  it("lists the tools of a live MCP server, and why another did not start", LONG, async () => {
    const { terminal, home } = await setUp([]);
    const demo = `command = "${process.execPath}"\nargs = ["${EVERYTHING}", "stdio"]\nstartup_timeout_sec = 50`;
    appendFileSync(
      join(home, "config.toml"),
      `[mcp_servers.demo]\n${demo}\n[mcp_servers.lost]\ncommand = "no-such-server"\n`,
    );
    await terminal.shell("windlass --trust");
    await terminal.idle();
    await terminal.send("/mcp");
    await terminal.sees(/• demo: \d+ tools\n.*echo[\s\S]*✗ lost: failed\n[\s\S]*no-such-server/);
  });

  // Neither name is looked up: one is never used, and the other is denied.
  it("shows the allowed hosts, and asks about another while the command waits", LONG, async () => {
    const request = `require("http").get(process.env.http_proxy, { path: "http://other.example.com/" }, (r) => r.pipe(process.stdout))`;
    const { terminal, home, lastInput } = await setUp([
      run(`node -e '${request}'`, { yield_time_ms: 30_000 }),
      "Refused",
    ]);
    appendFileSync(join(home, "config.toml"), '[sandbox_network]\nallow = ["listed.example.com"]\n');
    await terminal.shell("windlass --trust");
    await terminal.idle();
    await terminal.send("/status");
    await terminal.sees(/Allowed hosts +listed.example.com/);
    await terminal.send("Fetch it");
    await terminal.answer("other.example.com:80[\\s\\S]*Allow this host", "Down");
    await terminal.sees("• Refused");
    expect(lastInput()).toContain("is not among the hosts");
  });
});
