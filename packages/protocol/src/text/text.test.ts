import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createSecretMask, truncateMiddle } from "../index.ts";

describe("truncateMiddle", () => {
  it("counts characters in bytes mode and tokens in tokens mode", () => {
    expect(truncateMiddle("0123456789", { mode: "bytes", limit: 10 })).toBe("0123456789");
    expect(truncateMiddle("0123456789", { mode: "bytes", limit: 5 })).toBe("01…5 chars truncated…789");
    expect(truncateMiddle("0123456789", { mode: "tokens", limit: 1 })).toBe("01…2 tokens truncated…89");
    expect(truncateMiddle("你好世界🙂", { mode: "bytes", limit: 10 })).toBe("你…3 chars truncated…🙂");
  });

  it("keeps a whole head and tail within the budget, and accounts for every character", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary", minLength: 1 }), fc.nat(40), (text, limit) => {
        fc.pre(Buffer.byteLength(text) > limit);
        const [head = "", removed, tail = ""] = truncateMiddle(text, { mode: "bytes", limit }).split(
          /…(\d+) chars truncated…/,
        );
        expect([text.startsWith(head), text.endsWith(tail)]).toEqual([true, true]);
        expect(Buffer.byteLength(head + tail)).toBeLessThanOrEqual(limit);
        expect([...(head + tail)].length + Number(removed)).toBe([...text].length);
      }),
    );
  });
});

describe("a secret mask", () => {
  it("hides values, also as JSON spells them, but not short placeholders", () => {
    const mask = createSecretMask(['pass"word-0123456', "ollama"]);
    expect(mask.text(`ollama pass"word-0123456 ${JSON.stringify('pass"word-0123456')}`)).toBe(
      'ollama [secret] "[secret]"',
    );
    const clean = { a: ["b"] };
    expect(mask.json(clean)).toBe(clean);
    expect(mask.json({ a: [1, 'pass"word-0123456'] })).toEqual({ a: [1, "[secret]"] });
  });

  it("follows values that rotate", () => {
    let values = ["first-token-0123"];
    const mask = createSecretMask(() => values);
    expect(mask.text("second-token-0123")).toBe("second-token-0123");
    values = ["second-token-0123"];
    expect(mask.text("second-token-0123")).toBe("[secret]");
  });

  it("gives the same text however a stream is cut", () => {
    const secrets = ["abababababab", "bcbcbcbcbcbca", "abababababab-longer"];
    const mask = createSecretMask(secrets);
    const piece = fc.constantFrom(...secrets, "a", "b", "ab", "bc", " ", "-long");
    fc.assert(
      fc.property(fc.array(piece), fc.integer({ min: 1, max: 20 }), (pieces, size) => {
        const text = pieces.join("");
        const stream = mask.stream();
        const chunks = text.match(new RegExp(`.{1,${size}}`, "g")) ?? [];
        expect(chunks.map((chunk) => stream.push(chunk)).join("") + stream.end()).toBe(mask.text(text));
      }),
      { numRuns: 500 },
    );
  });

  it("holds nothing back that could not be a secret", () => {
    expect(createSecretMask(["sk-made-up-012345"]).stream().push("Password: ")).toBe("Password: ");
  });
});

it("never lets text through after it has failed to read its secrets", () => {
  const mask = createSecretMask(["sk-made-up-0123456", undefined as unknown as string]);
  for (const text of ["First", "sk-made-up-0123456"]) expect(() => mask.text(text)).toThrow(TypeError);
});
