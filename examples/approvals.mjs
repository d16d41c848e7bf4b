// In the default read-only sandbox, every change is put to `approve`. This one allows only Markdown files.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { openSession } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";

// A host would show `request.diff` or `request.command` to its user, and await the answer.
function approve(request) {
  if (request.kind !== "patch") return "deny";
  const decision = request.paths.every((path) => path.endsWith(".md")) ? "once" : "deny";
  console.log(`${request.paths.map((path) => basename(path)).join(", ")}: ${decision}`);
  return decision;
}

// A scripted model that tries to add two files.
const add = (file) => ({ name: "apply_patch", input: `*** Begin Patch\n*** Add File: ${file}\n+Hello\n*** End Patch` });
const client = createScriptedClient([{ calls: [add("NOTES.md"), add("deploy.sh")] }, "I added only the notes."]);

const cwd = mkdtempSync(join(tmpdir(), "windlass-example-"));
const session = await openSession({ client, cwd, approve });
try {
  await session.run("Add notes and a deploy script.");
  console.log(`Files: ${readdirSync(cwd).join(", ")}`);
} finally {
  await session.close();
  rmSync(cwd, { recursive: true });
}
