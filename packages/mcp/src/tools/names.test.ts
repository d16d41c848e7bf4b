import fc from "fast-check";
import { expect, it } from "vitest";
import { namespaceNames, toolNames } from "./names.ts";

it("cleans names, and leaves the plain name to the tool that was spelt so", () => {
  expect(namespaceNames(["my-srv"])).toEqual(["mcp__my_srv"]);
  const hashed = expect.stringMatching(/^a_b_[0-9a-f]{12}$/);
  expect(toolNames(["do.it-now", "a-b", "a_b", "a.b"], "mcp__x")).toEqual(["do_it_now", hashed, "a_b", hashed]);
});

it("does not give a tool the hashed name of another", () => {
  const [taken] = toolNames(["a-b", "a_b"], "mcp__x");
  expect(new Set(toolNames(["a-b", "a_b", taken], "mcp__x")).size).toBe(3);
});

it("gives valid, distinct names that do not depend on order", () => {
  const unit = fc.constantFrom("a", "_", "-", ".", "é", "😀", "b".repeat(30));
  const names = fc.uniqueArray(fc.string({ unit, maxLength: 4 }), { maxLength: 12 });
  const qualify = (servers, tools) =>
    namespaceNames(servers).flatMap((space) => toolNames(tools, space).map((name) => `${space}__${name}`));
  fc.assert(
    fc.property(names, names, (servers, tools) => {
      const all = qualify(servers, tools);
      expect(all.filter((name) => !/^\w{1,64}$/.test(name))).toEqual([]);
      expect(new Set(all).size).toBe(servers.length * tools.length);
      expect(qualify(servers.toReversed(), tools.toReversed()).toReversed()).toEqual(all);
    }),
  );
});
