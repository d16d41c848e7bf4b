import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WindlassError } from "@windlass/protocol";

/** Lets the user edit a text in their own editor, which gets the terminal. */
export async function editText(text: string): Promise<string> {
  const editor = process.env.VISUAL || process.env.EDITOR || "vi";
  const folder = await mkdtemp(join(tmpdir(), "windlass-prompt-"));
  try {
    const file = join(folder, "prompt.md");
    await writeFile(file, text);
    // The variable can hold arguments, as in `code --wait`, so a shell reads it.
    const child = spawn("/bin/sh", ["-c", `${editor} "$1"`, "sh", file], { stdio: "inherit" });
    const [code, signal] = await once(child, "exit");
    if (code !== 0) {
      throw new WindlassError("cancelled", `The editor ${editor} ended with ${signal ?? `exit code ${code}`}.`, {
        hint: "The input is unchanged. VISUAL or EDITOR names the editor.",
      });
    }
    return new TextDecoder().decode(await readFile(file)).trimEnd();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
