import { join } from "node:path";
import { describeWith, which } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { runScenario } from "./run-program.fixture.ts";

const HOSTS = `127.0.0.1 localhost
203.0.113.5 listed.test a.wild.test wild.test other.test declined.test asked.test
10.1.2.3 inside.wild.test
169.254.169.254 metadata.wild.test
127.0.0.1 loop.wild.test
`;
const get = (url: string, options = "") => `curl -sS -m 20 ${options} ${url}`;

/** Runs a session in a network of its own, in which the made-up addresses lead to the test's servers. */
function inOwnNetwork(options: object, commands: unknown[], env: object = {}, runtime = process.execPath) {
  const root = tempDir({ hosts: HOSTS, "ws/a": "", "home/a": "" });
  const routes = ["203.0.113.0/24", "10.0.0.0/8", "169.254.0.0/16"].map((to) => `ip route add local ${to} dev lo`);
  const start = [
    ...[
      "bwrap",
      "--unshare-user",
      "--unshare-net",
      "--uid",
      "0",
      "--gid",
      "0",
      "--cap-add",
      "ALL",
      "--dev-bind",
      "/",
      "/",
    ],
    ...["--bind", join(root, "hosts"), "/etc/hosts", "sh", "-ec", `${routes.join("; ")}; exec "$@"`, "sh", runtime],
  ];
  const session = {
    cwd: join(root, "ws"),
    env: { PATH: process.env.PATH, HOME: join(root, "home"), ...env },
    ...options,
    commands,
  };
  return runScenario(start, "sessions", { sessions: [session], ports: [80, 8080, 4873, 3128] });
}

describeWith(["sandbox", "curl", "ip"], "the network by host", () => {
  it("reaches the listed hosts and no others", async () => {
    const allowedHosts = ["*.wild.test", "listed.test:8080", "localhost:4873"];
    const reached = {
      [get("http://a.wild.test/x?y")]: "80 served a.wild.test /x?y\n",
      [get("http://LISTED.test.:8080/", "--proxytunnel")]: expect.stringContaining("8080 served"),
      [get("http://a.wild.test/", "-H 'Host: other.test'")]: "80 served a.wild.test /\n",
      [`head -c 3000000 /dev/zero | ${get("http://a.wild.test/", "--data-binary @-")}`]:
        "80 served a.wild.test / 3000000\n",
      [get("http://localhost:4873/")]: "4873 served localhost:4873 /\n",
    };
    const refused = [
      ...["wild.test", "listed.test", "other.test", "203.0.113.5", "localhost:8080"].map((host) =>
        get(`http://${host}/`),
      ),
      get("http://other.test/", "--proxytunnel"),
      get("http://203.0.113.5/", "--noproxy '*'"),
    ];
    const results = await inOwnNetwork({ allowedHosts, networkAccess: true }, [...Object.keys(reached), ...refused]);
    expect(results.splice(0, 5).map(({ output }) => output)).toEqual(Object.values(reached));
    for (const { text } of results) expect(text).not.toContain("served");
    expect(results[2].text).toMatch(/Sandbox: other.test:80 is not among.*request_access "other.test:80"/);
    expect(results[4].text).toContain('request_access "localhost:8080"');
  }, 60_000);

  it("refuses local and private addresses, however they are named, unless the address is listed", async () => {
    const hosts = [
      "inside.wild.test",
      "metadata.wild.test",
      "loop.wild.test",
      "169.254.169.254",
      "0xa010203",
      "[::ffff:10.1.2.3]",
    ];
    const commands = hosts.map((host) => get(`http://${host}/`));
    const results = await inOwnNetwork({ allowedHosts: ["*", "10.1.2.3:8080"] }, [
      ...commands,
      get("inside.wild.test:8080"),
    ]);
    expect(results.pop().output).toContain("8080 served");
    for (const result of results)
      expect(result).toMatchObject({ output: expect.stringContaining("blocked"), asked: [] });
    expect(results[0].text).toContain("leads to 10.1.2.3:80, a local or private address");
  }, 60_000);

  it("asks once about an unlisted host, and the command goes on", async () => {
    const twice = (host: string) => `${get(host)} & ${get(host)}; wait; ${get(host)}`;
    const [first, again, declined, local, bad] = await inOwnNetwork({ approves: ["other.test:80", "localhost:4873"] }, [
      twice("other.test"),
      get("other.test"),
      twice("declined.test"),
      { cmd: get("127.0.0.1:4873"), request_access: "http://localhost:4873/" },
      { cmd: "true", request_access: "no host" },
    ]);
    expect(first).toMatchObject({ output: "80 served other.test /\n".repeat(3), asked: ["other.test:80"] });
    expect(again).toMatchObject({ output: expect.stringContaining("served"), asked: [] });
    expect([declined.output.includes("served"), declined.asked]).toEqual([false, ["declined.test:80"]]);
    expect(local).toMatchObject({ output: expect.stringContaining("4873 served"), asked: ["localhost:4873"] });
    expect(bad).toMatchObject({ text: expect.stringContaining("is not written like"), asked: [] });
  }, 60_000);

  it("says that the network is off to a program that only fails", async () => {
    const cmd = `node -e 'require("dns").lookup("other.test.invalid", (error) => { throw error })'`;
    const [{ text }] = await inOwnNetwork({}, [cmd]);
    expect(text).toMatch(/Sandbox: The network is off.*request_access "other.test.invalid"/);
  }, 60_000);

  it("goes through the user's own proxy, whose login commands never see", async () => {
    const env = { http_proxy: "http://me:made-up@127.0.0.1:3128", HTTPS_PROXY: "http://me:made-up@127.0.0.1:3128" };
    const commands = [get("listed.test/a"), get("listed.test/b", "--proxytunnel"), get("other.test"), "env"];
    const [plain, tunnelled, other, variables] = await inOwnNetwork({ allowedHosts: ["listed.test"] }, commands, env);
    expect(plain.output).toBe("3128 served listed.test http://listed.test/a with login\n");
    expect(tunnelled.output).toBe("8080 served listed.test /b\n");
    expect(other.output).toContain("blocked");
    expect(variables.output).not.toContain("made-up");
  }, 60_000);
});

describeWith(["sandbox", "curl", "ip", "bun"], "the network by host under Bun", () => {
  it("forwards, tunnels and refuses", async () => {
    const commands = [
      get("listed.test"),
      get("listed.test", "--proxytunnel"),
      get("localhost:4873"),
      get("other.test"),
    ];
    const results = await inOwnNetwork({ allowedHosts: ["listed.test", "localhost:4873"] }, commands, {}, which("bun"));
    expect(results.map(({ output }) => /served|blocked/.exec(output)?.[0] ?? output)).toEqual([
      "served",
      "served",
      "served",
      "blocked",
    ]);
  }, 60_000);
});
