import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";
import { patches } from "../cli.fixture.ts";
import { escalated, LONG, run, setUp } from "./terminal.fixture.ts";

const PROJECT = {
  "package.json": '{\n  "name": "shop",\n  "scripts": { "test": "node --test" }\n}\n',
  ".gitignore": "node_modules\n",
  "price.js": "exports.total = (items) => items.length;\n",
  "price.test.js": 'require("node:assert").equal(require("./price.js").total([2]), 1);\n',
  "README.md": "# Shop\n\nCounts items.\n",
};
const WAIT = { yield_time_ms: 30_000 };
const edit = (file, from, to) => [`*** Update File: ${file}`, "@@", `-${from}`, `+${to}`];

function createProject() {
  const cwd = tempDir(PROJECT);
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8", env: { PATH: process.env.PATH } });
  git("init", "-q", "-b", "main");
  git("config", "user.name", "Test");
  git("config", "user.email", "test@example.com");
  git("add", "-A");
  git("commit", "-qm", "Start");
  return { cwd, git };
}

/** A registry on loopback with one package. It gives its address. */
async function serveRegistry() {
  const manifest = { name: "cents", version: "1.0.0" };
  const folder = tempDir({ "package/package.json": JSON.stringify(manifest), "package/index.js": "" });
  const tarball = execFileSync("tar", ["-cz", "package"], { cwd: folder });
  const server = createServer(({ url, headers }, response) => {
    const versions = { "1.0.0": { ...manifest, dist: { tarball: `http://${headers.host}/cents.tgz` } } };
    response.end(
      url.endsWith(".tgz") ? tarball : JSON.stringify({ name: "cents", "dist-tags": { latest: "1.0.0" }, versions }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

describeWith(["tmux", "sandbox"], "a working day in the terminal", () => {
  it("costs two approvals", LONG, async () => {
    const { cwd, git } = createProject();
    const registry = await serveRegistry();
    const sum = "exports.total = (items) => items.reduce((sum, price) => sum + price, 0);";
    const script = [
      run("grep -n total price.js price.test.js"),
      run("sed -n 1,20p price.js"),
      "`total` is in `price.js`, and it only counts:\n\n```js\nexports.total = (items) => items.length; // wrong\n```",
      patches(
        ...edit("price.js", PROJECT["price.js"].trim(), sum),
        ...edit("price.test.js", PROJECT["price.test.js"].trim(), PROJECT["price.test.js"].trim().replace("1)", "2)")),
        ...edit("README.md", "Counts items.", "Adds prices."),
      ),
      run("npm test", WAIT),
      escalated('git add -A && git commit -m "Add up prices"'),
      "Fixed and committed.",
      run(`npm install cents --registry http://${registry} --no-audit --no-fund --no-package-lock`, {
        ...WAIT,
        request_access: registry,
      }),
      escalated('git add package.json && git commit -m "Use cents"'),
      "Installed and committed.",
      run("sed -i.bak s/sum/s/g price.js && rm README.md"),
      "Tidied.",
    ];
    const { terminal } = await setUp(script, { npm_config_update_notifier: "false" }, cwd);
    const say = async (text) => {
      await terminal.idle();
      await terminal.send(text);
    };
    await terminal.shell("windlass --trust");
    await say("Where is the total computed?");
    await terminal.sees(/• Searched for total in price.js, price.test.js\n• Read price.js\n[\s\S]*only counts/);
    await say("Fix it, test it and commit");
    await terminal.answer("always allow commands that start with `git add` or `git commit`", "Down");
    await terminal.sees("Fixed and committed.");
    expect(terminal.all()).toContain("• Ran npm test");
    await say("Install cents and commit");
    await terminal.answer(`${registry}[\\s\\S]*Allow this host`);
    await terminal.sees("Installed and committed.");
    expect(existsSync(join(cwd, "node_modules/cents/index.js"))).toBe(true);
    expect(git("log", "--format=%s")).toBe("Use cents\nAdd up prices\nStart\n");

    await say("Tidy up");
    await terminal.sees("Tidied.");
    await say("/undo");
    await terminal.sees(/Undid "Tidy up"[\s\S]*Restored README.md/);
    expect(git("status", "--porcelain")).toBe("");
    await say("/diff");
    await terminal.sees("price.test.js +1 -1");
    const diff = terminal.all().split("Restored README.md").at(-1);
    expect(diff.match(/\S+(?= \+\d+ -\d+)/g)).toEqual(["README.md", "package.json", "price.js", "price.test.js"]);
    expect(terminal.all().match(/^\? /gm)).toHaveLength(2);
  });

  it("goes back to an earlier turn on Esc twice, and takes back an undo", LONG, async () => {
    const script = [run("echo one > a.txt"), "First", run("echo two > a.txt; touch b.txt"), "Second", "Third"];
    const { terminal, cwd, lastInput } = await setUp(script);
    const text = () => readFileSync(join(cwd, "a.txt"), "utf8");
    await terminal.shell("windlass --trust One");
    await terminal.sees("• First");
    await terminal.idle();
    await terminal.send("Two");
    await terminal.sees("• Second");
    await terminal.idle();
    await terminal.send("/undo");
    await terminal.sees('Undid "Two"');
    await terminal.send("/undo");
    await terminal.sees('Undid "One"');
    expect(text()).toBe("old\n");
    await terminal.send("/redo");
    await terminal.until(() => expect(text()).toBe("one\n"));
    await terminal.idle();
    await terminal.send("/redo");
    await terminal.until(() => expect(text()).toBe("two\n"));

    writeFileSync(join(cwd, "b.txt"), "mine");
    await terminal.idle();
    terminal.press("Escape", "Escape");
    await terminal.answer("Go back to just before");
    await terminal.answer("Take back what");
    await terminal.sees(/Left b\.txt: [\s\S]*─\n› Two/);
    expect(text()).toBe("one\n");
    terminal.press("Enter");
    await terminal.sees("• Third");
    expect(lastInput()).not.toContain("Second");
  });
});
