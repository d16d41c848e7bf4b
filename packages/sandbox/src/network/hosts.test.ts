import { BlockList } from "node:net";
import { isInSubnet } from "@windlass/protocol/internal";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Gateway } from "./gateway.ts";
import { isPublicAddress, parseHost, parseHostRule, spellHost } from "./hosts.ts";

it.each([
  ["EXAMPLE.com.", "example.com"],
  ["bücher.example:0443", "xn--bcher-kva.example:443"],
  ["0x7f.1:80", "127.0.0.1:80"],
  ["2001:DB8:0::1", "[2001:db8::1]"],
  ["*.Example.com:8443", "*.example.com:8443"],
  ["*:443", "*:443"],
])("reads the entry %s as %s", (text, spelt) => expect(spellHost(parseHostRule(text))).toBe(spelt));

it.each([
  "",
  "https://a.test",
  "a.test/x",
  "me@a.test",
  "a.*.test",
  "*a.test",
  "a.test:0",
  "a.test:70000",
  "*.10.0.0.1",
  "localhost",
  "a\r\nb",
])("refuses the entry %j", (text) => expect(() => parseHostRule(text)).toThrow(JSON.stringify(text)));

it("gives a spelling that is stable and safe in a header, whatever the text", () => {
  const text = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.domain(),
    fc.ipV4Extended(),
    fc.ipV6(),
    fc.webAuthority({ withPort: true }),
  );
  const property = fc.property(text, (given) => {
    const host = parseHost(given);
    if (!host) return;
    expect(spellHost(host)).toMatch(/^[\w.:[\]-]+$/);
    expect(parseHost(spellHost(host))).toEqual(host);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("places addresses in subnets as Node does", () => {
  const pair = (address: fc.Arbitrary<string>, bits: number) => fc.tuple(address, address, fc.nat(bits));
  const property = fc.property(fc.oneof(pair(fc.ipV4(), 32), pair(fc.ipV6(), 128)), ([address, base, length]) => {
    const family = base.includes(":") ? "ipv6" : "ipv4";
    const list = new BlockList();
    list.addSubnet(base, length, family);
    expect(isInSubnet(address, `${base}/${length}`)).toBe(list.check(address, family));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("tells public addresses from the others", () => {
  const open = ["203.0.113.5", "2001:db8::1", "::ffff:203.0.113.5", "64:ff9b::cb00:7105"];
  const closed = [
    "0.0.0.0",
    "127.8.8.8",
    "172.31.0.1",
    "100.100.100.200",
    "169.254.169.254",
    "::",
    "::1",
    "fd00:ec2::254",
  ];
  closed.push("fe80::1%eth0", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:7f00:1::", "nonsense");
  expect([...open, ...closed].filter(isPublicAddress)).toEqual(open);
});

it("looks up only allowed names, and routes only to the addresses that passed", async () => {
  const lookedUp: string[] = [];
  const resolve = async (name: string) => {
    lookedUp.push(name);
    return ["10.0.0.1", "203.0.113.5"];
  };
  const direct = new Gateway({ env: {}, ask: () => false, resolve });
  direct.list(["*.a.test"]);
  expect(await direct.route("x.a.test", 443, "https")).toEqual({ addresses: ["203.0.113.5"], upstream: undefined });
  for (const name of ["xa.test", "a.test", "a.test.b.test"])
    expect(await direct.route(name, 443, "https")).toContain("blocked");
  expect(lookedUp).toEqual(["x.a.test"]);

  const chained = new Gateway({ env: { HTTPS_PROXY: "http://proxy.test:1" }, ask: () => false, resolve });
  chained.list(["*"]);
  expect(await chained.route("x.a.test", 443, "https")).toContain("10.0.0.1:443");
});
