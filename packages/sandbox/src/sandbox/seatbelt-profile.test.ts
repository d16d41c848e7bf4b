import fc from "fast-check";
import { expect, it } from "vitest";
import { listeningPorts, type SeatbeltRules, seatbeltArguments } from "./seatbelt-profile.ts";

function rulesFor(root: string, network: SeatbeltRules["network"] = { closedPorts: [5432] }): SeatbeltRules {
  const layers = [
    { path: root, access: "write", folder: true },
    { path: `${root}/.git`, access: "read", folder: true },
    { path: `${root}/a/.env`, access: "hidden", folder: false },
  ] as const;
  return {
    layout: { layers, pinned: [`${root}/a`] },
    workspaceRoots: [root],
    tmp: "/t",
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
    "(allow file-read-data file-read-xattr (subpath /w))",
    "(allow file-write* file-link (subpath /w))",
    "(allow file-read-data file-read-xattr (subpath /w/.git))",
    "(deny file-write* file-link (subpath /w/.git))",
    "(deny file-read-data file-read-xattr (subpath /w/a/.env))",
    "(deny file-write* file-link (subpath /w/a/.env))",
    '(deny file-write* (require-all (subpath /w) (regex #"/[.][gG][iI][tT](/|$)")))',
    "(deny file-write-unlink (literal /w/a))",
    "(deny file-write-unlink (literal /w))",
  ]);
  for (const line of lines) expect(line.split("(").length).toBe(line.split(")").length);
});

it("opens loopback without the host's ports, or the network without Unix sockets", () => {
  const outbound = (rules: SeatbeltRules) => expand(rules).filter((line) => line.includes("network-outbound"));
  expect(outbound(rulesFor("/w"))).toEqual([
    '(allow network-outbound (remote tcp "localhost:*"))',
    '(deny network-outbound (remote tcp "localhost:5432"))',
  ]);
  expect(outbound(rulesFor("/w", "full"))).toEqual([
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
