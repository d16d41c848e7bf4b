import type { ApprovalRequest } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createStyle } from "../../text/color.ts";
import { approvalView } from "./approval.ts";
import { diffBlock } from "./diff.ts";

const plain = createStyle(false);
const show = (request: ApprovalRequest, width = 80) => approvalView(plain, request).block(width);
const commandRows = (command: string, width = 80) => {
  const rows = show({ kind: "command", command, cwd: "/p" }, width);
  return rows.slice(rows.indexOf("", 1) + 1);
};

describe("a request for approval", () => {
  it("spells out whatever could hide or move text", () => {
    expect(commandRows("rm x\r\x1b[2Kls\u200b\u00a0\u202e\u{e0041}\r\nb")).toEqual([
      "  $ rm x\\r\\x1b[2Kls\\u{200b}\\u{a0}\\u202e\\u{e0041}\\r",
      "    b",
    ]);
  });

  it("shows a command from which the exact text can be read back", () => {
    const text = fc.string({ unit: fc.constantFrom("a", " ", "\n", "字", "🎉", "'", "$"), size: "large" });
    fc.assert(
      fc.property(text, fc.integer({ min: 10, max: 40 }), (command, width) => {
        const read = commandRows(command, width).map((row) => (row[2] === "↪" ? "" : "\n") + row.slice(4));
        expect(read.join("").slice(1)).toBe(command);
      }),
    );
  });

  it("shows all of a long diff, with its carriage returns", () => {
    const diff = `--- /dev/null\n+++ b/a.txt\n@@ -0,0 +1,500 @@\n${"+line\r\n".repeat(500)}`;
    const rows = show({ kind: "patch", paths: ["/p/a.txt"], diff, reason: "Why\x07" });
    expect(rows.filter((row) => row.endsWith("+ line\\r"))).toHaveLength(500);
    expect(rows).toEqual(expect.arrayContaining(["  Reason  Why\\x07", "  File    /p/a.txt"]));
  });

  it("shows a tool's whole input", () => {
    expect(show({ kind: "tool", name: "db.drop", input: { table: "users" } }).slice(2)).toEqual([
      "  Tool    db.drop",
      "",
      "    {",
      '      "table": "users"',
      "    }",
    ]);
  });
});

describe("a diff", () => {
  it("numbers its lines, and does not take a changed line for a header", () => {
    const diff = [
      ...["diff --git a/q.sql b/q.sql", "--- a/q.sql", "+++ b/q.sql", "@@ -9,2 +9,2 @@", " keep", "--- old", "+++ new"],
      ...["@@ -20 +20 @@", "-a", "+b", "\\ No newline at end of file"],
      ...["diff --git a/x b/y", "rename from x", "rename to y", ""],
    ];
    expect(diffBlock(plain, diff.join("\n"))(60)).toEqual([
      "q.sql +2 -2",
      " 9   keep",
      "10 - -- old",
      "10 + ++ new",
      "     ⋮",
      "20 - a",
      "20 + b",
      "     \\ No newline at end of file",
      "",
      "x → y +0 -0",
    ]);
  });

  it("names a change of mode and a binary file, and shows a broken diff as it is", () => {
    const diff = "diff --git a/x b/x\nold mode 100644\nnew mode 100755\nGIT binary patch\nliteral 1\nIcmZ\n";
    expect(diffBlock(plain, diff)(60)).toEqual(["x +0 -0", "    mode 100644 → 100755", "    binary file"]);
    expect(diffBlock(plain, "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n…\n+b")(60).join("|")).toMatch(/-a\|.*…\|.*\+b/);
  });

  it("colours additions and removals", () => {
    const rows = diffBlock(createStyle(true), "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+new\n")(40).join("\n");
    expect(rows).toContain("\x1b[31mold");
    expect(rows).toContain("\x1b[32mnew");
  });
});
