import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { expect, it, onTestFinished } from "vitest";
import { createPolicy } from "../policy/policy.ts";
import { LayoutCache } from "./layout.ts";
import { Scratch } from "./scratch.ts";
import { seatbeltLaunch } from "./seatbelt.ts";
import { listeningPorts, type SeatbeltRules, seatbeltArguments } from "./seatbelt-profile.ts";

function rulesFor(root: string, network: SeatbeltRules["network"] = { closedPorts: [5432] }): SeatbeltRules {
  const layers = [
    { path: root, access: "write", folder: true },
    { path: `${root}/.git`, access: "read", folder: true },
    { path: `${root}/a/.env`, access: "hidden", folder: false },
  ] as const;
  return {
    layout: { layers, pinned: [`${root}/a`] },
    own: ["/t"],
    terminal: "/dev/ttys1",
    network,
  };
}

/** The profile with its parameters filled in. */
function expand(rules: SeatbeltRules) {
  const [, profile = "", ...definitions] = seatbeltArguments(rules);
  const values = new Map(definitions.map((definition) => definition.slice(2).split("=") as [string, string]));
  return profile.replace(/\(param "(\w+)"\)/g, (_, name) => values.get(name) ?? "undefined").split("\n");
}

it("denies by default, and puts each layer after the one around it", () => {
  const lines = expand(rulesFor("/w"));
  expect(lines.slice(0, 2)).toEqual(["(version 1)", "(deny default)"]);
  expect(lines.filter((line) => line.includes(" /w"))).toEqual([
    "(allow file-read-data file-read-xattr file-map-executable (subpath /w))",
    "(allow file-write* file-link (subpath /w))",
    "(allow file-read-data file-read-xattr file-map-executable (subpath /w/.git))",
    "(deny file-write* file-link (subpath /w/.git))",
    "(deny file-read-data file-read-xattr file-map-executable file-read-metadata (subpath /w/a/.env))",
    "(deny file-write* file-link (subpath /w/a/.env))",
    "(deny file-write-unlink (literal /w/a))",
    "(deny file-write-unlink (literal /w))",
  ]);
  for (const line of lines) expect(line.split("(").length).toBe(line.split(")").length);
});

it("reads nothing by default, and never counts on `file-read*` to undo a narrower denial", () => {
  const lines = expand(rulesFor("/w"));
  expect(lines.filter((line) => line.includes("file-read*"))).toEqual([]);
  const denial = lines.findIndex((line) => line.includes("^/dev/tty."));
  expect(lines.findIndex((line) => /allow file-read-data.*sandbox\.pty/.test(line))).toBeGreaterThan(denial);
});

it("gives a command a home with links to its toolchains, and filtered copies of its settings", async () => {
  const gitconfig = "[user]\n\tname = T\n[github]\n\ttoken = made-up\n";
  const root = tempDir({ "ws/a": "", "home/.nvm/node": "tool", "home/.gitconfig": gitconfig, "home/notes": "" });
  const env = { HOME: join(root, "home") };
  const policy = createPolicy({ cwd: join(root, "ws"), env, mode: "workspace-write" });
  const scratch = new Scratch(env, policy.cwd);
  onTestFinished(() => scratch.close());
  const plain = { argv: ["/bin/sh"], cwd: policy.cwd, env };
  const launch = await new LayoutCache(env, scratch, () => false).use(policy, async (layout) =>
    seatbeltLaunch(layout, plain, scratch, { closedPorts: [] }),
  );
  const read = (name: string) => readFileSync(join(launch.env.HOME, name), "utf8");
  expect([read(".nvm/node"), read(".gitconfig")]).toEqual(["tool", "[user]\n\tname = T\n[github]\n\n"]);
  expect(readdirSync(launch.env.HOME).sort()).toEqual([".gitconfig", ".nvm"]);
  expect(launch.argv.filter((word) => word.endsWith(`=${env.HOME}/.gitconfig`))).toEqual([]);
  expect(launch.env.npm_config_cache).toContain(scratch.tmp());
  expect(launch.env.JAVA_TOOL_OPTIONS).toContain("preferIPv4Stack");
});

it("opens loopback without the host's ports, or the network and only the session's own Unix sockets", () => {
  const outbound = (rules: SeatbeltRules) => expand(rules).filter((line) => line.includes("network-outbound"));
  expect(outbound(rulesFor("/w"))).toEqual([
    "(allow network-outbound (remote unix-socket (subpath /t)))",
    '(allow network-outbound (remote tcp "localhost:*"))',
    '(deny network-outbound (remote tcp "localhost:5432"))',
  ]);
  expect(outbound(rulesFor("/w", "full"))).toEqual([
    "(allow network-outbound (remote unix-socket (subpath /t)))",
    '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
  ]);
});

it("gives the same profile whatever the paths are", () => {
  const [, plain] = seatbeltArguments(rulesFor("/w"));
  fc.assert(
    fc.property(fc.string({ unit: "binary-ascii" }), (name) => {
      const args = seatbeltArguments(rulesFor(`/${name}"))(allow default)`));
      expect(args[1]).toBe(plain);
      expect(args[2]).toBe(`-DPATH_0=/${name}"))(allow default)`);
    }),
  );
});

it("finds listening ports in netstat's output", () => {
  const netstat = `Active Internet connections (including servers)
Proto Recv-Q Send-Q  Local Address          Foreign Address        (state)
tcp4       0      0  127.0.0.1.5432         *.*                    LISTEN
tcp6       0      0  ::1.5432               *.*                    LISTEN
tcp46      0      0  *.8080                 *.*                    LISTEN
tcp4       0      0  192.0.2.1.50000        192.0.2.2.443          ESTABLISHED
`;
  expect(listeningPorts(netstat)).toEqual([5432, 8080]);
});
