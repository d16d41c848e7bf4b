import { expect, it } from "vitest";
import { toolResult } from "./results.ts";

const text = (value) => ({ type: "text", text: value });

it("describes what a model cannot take, instead of sending it", () => {
  const content = [
    { type: "image", mimeType: "image/svg+xml", data: "PHN2Zz4=" },
    { type: "image", mimeType: "image/png", data: "" },
    { type: "audio", mimeType: "audio/wav", data: "AAAA" },
  ];
  expect(toolResult({ content }, 0).content.slice(1)).toEqual([
    text("[5 bytes of image/svg+xml, not shown]"),
    text("[0 bytes of image/png, not shown]"),
    text("[3 bytes of audio/wav, not shown]"),
  ]);
});

it("drops only the text that repeats the structured content", () => {
  const content = [text('{ "result": "ok" }'), text("ok"), text("Two rows were skipped.")];
  expect(toolResult({ content, structuredContent: { result: "ok" } }, 1500).content).toEqual([
    text('Wall time: 1.5000 seconds\nOutput:\n{"result":"ok"}'),
    text("Two rows were skipped."),
  ]);
});
