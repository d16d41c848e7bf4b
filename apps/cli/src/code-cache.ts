import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";

/** V8's compiled code for each chunk of the bundle. */
export interface CodeCache {
  read(name: string, source: string): Buffer | undefined;
  write(name: string, source: string, code: Buffer): void;
}

const DIGEST_BYTES = 32;

/** V8 would run damaged code, or the code of another source of the same length, so each file starts with this. */
const digestOf = (source: string, code: Buffer): Buffer => createHash("sha256").update(source).update(code).digest();

/** The cache is in the Windlass home, where no sandboxed command can write. Only a stored `exec` creates it. */
export function openCodeCache(args: readonly string[], env: NodeJS.ProcessEnv): CodeCache | undefined {
  const home = env.WINDLASS_HOME || (env.HOME ? join(env.HOME, ".windlass") : "");
  if (!isAbsolute(home) || env.NODE_DISABLE_COMPILE_CACHE) return undefined;
  const cache = join(home, "cache/compiled");
  if (!(args[0] === "exec" && !args.includes("--ephemeral")) && !existsSync(cache)) return undefined;
  const folder = join(cache, `${process.version}-${process.arch}`);
  return {
    read(name, source) {
      try {
        const stored = readFileSync(join(folder, `${name}.bin`));
        const code = stored.subarray(DIGEST_BYTES);
        return digestOf(source, code).equals(stored.subarray(0, DIGEST_BYTES)) ? code : undefined;
      } catch {
        return undefined;
      }
    },
    write(name, source, code) {
      try {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(join(folder, `${name}.bin`), Buffer.concat([digestOf(source, code), code]), { mode: 0o600 });
      } catch {
        // On a full or read-only disk, the next run compiles its code again.
      }
    },
  };
}
