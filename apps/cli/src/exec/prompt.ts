import { fstatSync } from "node:fs";
import { WindlassError } from "@windlass/protocol";
import type { Output } from "../io/output.ts";

/** Several times the largest context window. */
const MAX_STDIN_MIB = 32;
/** How long stdin may stay open before the user is told what is being waited for. */
const PATIENCE_MS = 2000;

async function readStdin(stderr: Output): Promise<string> {
  const notice = setTimeout(
    () => stderr.write(stderr.style.dim("Reading stdin to its end. If there is no input, add </dev/null.\n")),
    PATIENCE_MS,
  );
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_STDIN_MIB * 2 ** 20) {
      throw new WindlassError("invalid_argument", `Stdin holds more than ${MAX_STDIN_MIB} MiB.`, {
        hint: "Save it as a file in the working folder, and name the file in the prompt.",
      });
    }
    chunks.push(chunk);
  }
  clearTimeout(notice);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    const hint = "Convert it first, such as with `iconv -f UTF-16 -t UTF-8`.";
    throw new WindlassError("invalid_argument", "Stdin is not UTF-8 text.", { hint, cause });
  }
}

/** The prompt that the argument and stdin make together. Where it is `optional`, none at all gives undefined. */
export async function readPrompt(
  argument: string | undefined,
  stderr: Output,
  optional: boolean,
): Promise<string | undefined> {
  // If stdin is a device, it is a terminal or /dev/null, and neither holds a prompt to read.
  const piped = argument === "-" || !fstatSync(0).isCharacterDevice() ? await readStdin(stderr) : "";
  const given = argument === "-" ? "" : (argument ?? "");
  if (piped.trim() === "") {
    if (given.trim() !== "") return given;
    if (optional && argument === undefined) return undefined;
    throw new WindlassError("invalid_argument", "The prompt is empty.", {
      hint: 'Give it as an argument, as in windlass exec "Fix the failing test", or on stdin.',
    });
  }
  return given === "" ? piped : `${given}\n\n<stdin>\n${piped}${piped.endsWith("\n") ? "" : "\n"}</stdin>`;
}
