import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { HistoryItem } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { expect, it } from "vitest";
import { openWorkspace } from "../workspace/workspace.fixture.ts";

const model = testModel({ needs_guidance: true, edit_tool_type: "replace" });
const open = (files: Record<string, string | Uint8Array>) =>
  openWorkspace(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`project/${path}`, text])),
    { sandbox: "danger-full-access" },
    { model },
  );
const shownIn = (text = "") => Array.from(text.matchAll(/^(\S+)\n```\n.*?\n```$/gms), (match) => match[1]);
const asHistory = (text = ""): HistoryItem[] => [
  { type: "message", role: "user", source: "context", key: "workspace", content: [{ type: "text", text }] },
];

const SHOP = {
  "shop/tax.py": "VAT_RATE = 19\n",
  "shop/basket.py": "def addItem(): pass\n",
  "shop/mail.py": "def send(): pass\n",
  "tests/test_checkout.py": "from shop import basket\n",
};

it.each([
  ["Look at mail.py", ["shop/mail.py"]],
  ["Raise the VAT rates", ["shop/tax.py"]],
  ["add_item is wrong", ["shop/basket.py"]],
  ["The checkout test fails", ["shop/basket.py"]],
  ["Hello", []],
])("for %j, lists the files and shows %j", async (request, shown) => {
  const { text } = await open(SHOP).start({ request });
  expect(shownIn(text.workspace)).toEqual(shown);
  expect(text.workspace).toContain("shop/basket.py, shop/mail.py, shop/tax.py, tests/test_checkout.py");
});

it("shows no credentials, dependencies, binary files or parts of files", async () => {
  const { start } = open({
    ".env": "token",
    "node_modules/token/index.js": "token",
    "token.bin": new Uint8Array([116, 0]),
    "token.txt": "token\n".repeat(1000),
    "token.py": "\ufefftoken\r\n",
  });
  const { text } = await start({ request: "Find the token in .env" });
  expect(shownIn(text.workspace)).toEqual(["token.py"]);
  expect(text.workspace).toContain("token.py\n```\ntoken\n```");
});

it("finds a named file in a large tree, and stays small", async () => {
  const many = Array.from({ length: 600 }, (_, at) => [`part${at % 20}/file${at}.js`, "value = 1;\n".repeat(80)]);
  const { text } = await open(Object.fromEntries(many)).start({ request: "Change the value in part19/file599.js" });
  expect(shownIn(text.workspace)[0]).toBe("part19/file599.js");
  expect(text.workspace?.length).toBeLessThan(3000);
});

it("keeps its briefing in a turn that goes on, and counts a shown file as read", async () => {
  const { start, call, cwd } = open(SHOP);
  const { text } = await start({ request: "Raise the VAT" });
  const history = [
    ...asHistory(text.workspace),
    { type: "tool_call", kind: "function", callId: "c", name: "write_file", input: "{}" } as const,
  ];
  expect((await start({ history })).text.workspace).toBe(text.workspace);
  await call("write_file", { path: "shop/tax.py", content: "VAT_RATE = 20\n" }, { history });
  expect(readFileSync(join(cwd, "shop/tax.py"), "utf8")).toBe("VAT_RATE = 20\n");
  expect(
    (await call("write_file", { path: "shop/mail.py", content: "def post(): pass\n" }, { history })).text,
  ).toContain("not read");
});

it("offers fewer parameters, still takes the others, and says what to do after a failure", async () => {
  const { start, call } = open(SHOP);
  expect(JSON.stringify((await start()).tools.map(({ spec }) => spec))).not.toContain('"workdir"');
  expect((await call("exec_command", { cmd: "ls", workdir: "tests" })).text).toMatch(/Output:\ntest_checkout.py\n$/);
  expect((await call("exec_command", { cmd: "ls absent" })).text).toContain("The command failed");
  expect((await call("exec_command", { cmd: "false" })).text).not.toContain("The command failed");
});

it("gives other models none of this", async () => {
  const { text, tools } = await open(SHOP).start({ model: testModel(), request: "Look at mail.py" });
  expect(text.workspace).toBeUndefined();
  expect(JSON.stringify(tools.map(({ spec }) => spec))).toContain('"workdir"');
});
