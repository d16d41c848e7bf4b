// A made-up tenant: a repository with one bug, and a scripted model that takes only this tenant's key.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startScriptedServer } from "@windlass/sdk/testing";

const PATCH = `*** Begin Patch
*** Update File: add.mjs
@@
-export const add = (a, b) => a - b;
+export const add = (a, b) => a + b;
*** End Patch`;

const FIX = [
  { name: "apply_patch", input: PATCH },
  { name: "exec_command", arguments: { cmd: "git diff --stat" } },
  { name: "close_issue", arguments: { comment: "add() subtracted. It now adds." } },
];

/** `$ COMMAND` runs a command, and `# COMMAND` asks to run it outside the sandbox. Any other prompt gets the fix. */
function callsFor(prompt) {
  const [, sign, cmd] = /^([$#]) (.*)/s.exec(prompt) ?? [];
  if (!cmd) return FIX;
  const outside = { sandbox_permissions: "require_escalated", justification: "The prompt asks for it." };
  return [{ name: "exec_command", arguments: { cmd, ...(sign === "#" && outside) } }];
}

/** Makes the prompt's calls one by one, and then answers with the last result. */
function respond(history) {
  const start = history.findLastIndex((item) => item.type === "user");
  const results = history.slice(start).filter((item) => item.type === "result");
  const call = callsFor(history[start].text)[results.length];
  return call ? { calls: [call] } : results.at(-1).text;
}

/** Gives the tenant's entry for tenants.json. */
export async function createTenant(dataDir, name) {
  const repository = join(dataDir, "repositories", name);
  mkdirSync(repository, { recursive: true });
  writeFileSync(join(repository, "README.md"), `This is the private code of ${name}.\n`);
  writeFileSync(join(repository, "add.mjs"), "export const add = (a, b) => a - b;\n");
  const env = { PATH: process.env.PATH };
  const git = (...args) => execFileSync("git", args, { cwd: repository, env, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("-c", `user.name=${name}`, "-c", `user.email=${name}@example.com`, "commit", "-m", "Start");

  const apiKey = `sk-${randomUUID()}`;
  const { baseUrl } = await startScriptedServer(
    ({ headers, history }) =>
      headers.authorization === `Bearer ${apiKey}` ? respond(history) : { status: 401, body: "" },
    { record: false },
  );
  return { token: randomUUID(), repository, baseUrl, model: "gpt-5.5", apiKey };
}
