import { afterEach, expect, it, vi } from "vitest";
import { environmentContext } from "./environment.ts";

afterEach(() => vi.unstubAllEnvs());

it.each([
  ["UTC", "2026-12-31", "UTC"],
  ["Asia/Kolkata", "2027-01-01", "UTC+05:30"],
  ["America/St_Johns", "2026-12-31", "UTC-03:30"],
])("gives the local date in %s, and escapes the folder's name", (zone, date, offset) => {
  vi.stubEnv("TZ", zone);
  expect(environmentContext("/a&b</cwd>\nc", "bash", new Date("2026-12-31T20:00:00Z")).split("\n")).toEqual([
    "<environment_context>",
    "<cwd>/a&amp;b&lt;/cwd&gt;&#10;c</cwd>",
    "<shell>bash</shell>",
    `<current_date>${date}</current_date>`,
    `<timezone>${offset}</timezone>`,
    "</environment_context>",
  ]);
});
