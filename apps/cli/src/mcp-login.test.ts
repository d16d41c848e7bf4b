import { startScriptedServer } from "@windlass/sdk/testing";
import { runCli, spawnCli } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { comeBack, oauthMcpServer } from "@windlass/test-support/oauth-server";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";

describeWith(["sandbox"], "windlass mcp login", () => {
  it("gives the model the server's tools, and commands no token, until the logout", async () => {
    const { url } = await oauthMcpServer();
    const home = tempDir({ "config.toml": `[mcp_servers.web]\nurl = "${url}"\n` });
    const login = spawnCli(["mcp", "login", "web"], { home, env: { BROWSER: "no-such-browser" } });
    let page = "";
    await login.waitFor(({ stderr }) => {
      page = /(http\S+)\n/.exec(stderr)?.[1];
      return page;
    });
    await comeBack(page, { code: "granted" });
    expect(await login.done).toMatchObject({ code: 0, stdout: "Logged in to web.\n" });

    const calls = [
      { name: "mcp__web__act", arguments: {} },
      { name: "exec_command", arguments: { cmd: `base64 ${home}/mcp-logins/*` } },
    ];
    const model = await startScriptedServer([{ calls }, "Done."]);
    onTestFinished(() => model.close());
    const { events } = await runCli(["exec", "--json", "--base-url", model.baseUrl, "-m", "m", "Go"], { home });
    const ended = events.filter(({ type }) => type === "item.completed").map(({ item }) => item);
    expect(ended).toContainEqual(expect.objectContaining({ type: "mcp_tool_call", status: "completed" }));
    expect(ended).toContainEqual(expect.objectContaining({ type: "command_execution", exit_code: 1 }));

    expect((await runCli(["mcp", "logout", "web"], { home })).stdout).toBe("Logged out of web.\n");
    expect((await runCli(["mcp", "list"], { home })).stdout).toContain("windlass mcp login web");
  });
});
