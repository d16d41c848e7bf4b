import fc from "fast-check";
import { expect, it } from "vitest";
import { CAPTURE_BYTES, Capture } from "./capture.ts";

it("keeps whole characters from both ends, and counts the rest", () => {
  const piece = fc.tuple(fc.string({ unit: "binary", minLength: 1, maxLength: 4 }), fc.nat(80_000));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 12, size: "max" }), (pieces) => {
      const texts = pieces.map(([text, times]) => text.repeat(times));
      const all = texts.join("");
      const capture = new Capture();
      for (const text of texts) capture.push(text);
      const { text, bytes, omitted } = capture.read();
      const [head = "", tail = ""] = text.split(`\n... ${omitted} bytes omitted ...\n`);

      expect(bytes).toBe(Buffer.byteLength(all));
      expect(all.startsWith(head) && all.endsWith(tail)).toBe(true);
      expect(Buffer.byteLength(head + tail) + omitted).toBe(bytes);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(CAPTURE_BYTES);
      expect(omitted).toBeLessThanOrEqual(bytes <= CAPTURE_BYTES ? 0 : bytes - CAPTURE_BYTES + 100);
    }),
    { numRuns: 40 },
  );
});
